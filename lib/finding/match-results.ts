import { groupBy } from "@/lib/collections";
import type { Alert } from "./alert";
import { codeKeyOf, digest } from "./candidate";
import { pairInOrder } from "./pair-in-order";
import { lineOf } from "./place";
import { MARKS, type Marks, marksOf, mayBeSame } from "./twins";

/** What a finding keeps besides its alert, to be known again by. The database's schema describes each. */
export type ResultKeys = Record<"fingerprint" | "quoteKey" | "othersKey", string | null>;

/** What one result is compared by. */
type Traits = ReturnType<typeof traitsOf>;

export function traitsOf(alert: Alert, { fingerprint, quoteKey, othersKey }: ResultKeys) {
  const { path, locations } = alert;
  const line = lineOf(alert) ?? 0;
  const code = codeKeyOf(alert);
  const wording = alert.message?.replace(/(?<=\blines? |\w:)\d+(?:[-–]\d+)?/gi, "N");
  const claim = digest(alert.variable ?? [alert.kind, wording]);
  return {
    path,
    line,
    rule: alert.variable ?? alert.kind,
    /** What it says, whatever line it says it of. */
    claim,
    place: JSON.stringify([path, line, claim]),
    code,
    /** The code as the tool gave it, which is the same with and without the source. */
    quote: quoteKey ?? code,
    evidence: digest(alert.graphs.map((graph) => graph.nodes.map((node) => node.label))),
    fingerprint,
    locations,
    othersKey,
  };
}

type Pass = {
  /** Results with the same values are paired. Null sits the pass out. */
  by: (result: Traits) => unknown[] | null;
  /** Weak evidence, which counts only where there is one result on each side. */
  needsUnique?: true;
  accepts?: (earlier: Traits, later: Traits) => boolean;
};

/** How far an edited result can be from where it was, with no fingerprint to vouch for it. */
const NEARBY_LINES = 20;

const codeIsUnknown = (earlier: Traits, later: Traits) => earlier.code === null || later.code === null;

type Fingerprinted = { fingerprint: string | null };

export const fingerprintsDiffer = (a: Fingerprinted, b: Fingerprinted): boolean =>
  a.fingerprint !== null && b.fingerprint !== null && a.fingerprint !== b.fingerprint;

/** From the strongest evidence to the weakest. Code comes before fingerprints, which some tools derive from order. */
const PASSES: Pass[] = [
  { by: (r) => [r.path, r.claim, r.code, r.evidence, r.fingerprint] },
  { by: (r) => (r.code && r.fingerprint ? [r.path, r.claim, r.code, r.fingerprint] : null) },
  { by: (r) => (r.code ? [r.path, r.claim, r.code, r.evidence] : null) },
  { by: (r) => (r.code ? [r.path, r.claim, r.code] : null), needsUnique: true },
  // Only one side has the source.
  { by: (r) => (r.quote ? [r.place, r.quote, r.evidence] : null) },
  // The code was edited, or one side has none.
  { by: (r) => (r.fingerprint ? [r.path, r.claim, r.fingerprint] : null) },
  { by: (r) => (r.fingerprint ? [r.path, r.rule, r.fingerprint] : null), needsUnique: true },
  {
    by: (r) => [r.path, r.claim, r.evidence],
    accepts: (a, b) => codeIsUnknown(a, b) && !fingerprintsDiffer(a, b),
  },
  { by: (r) => [r.place], needsUnique: true },
  // The file was renamed, or its path is now known from another root.
  {
    by: (r) => [r.path?.split("/").at(-1), r.claim, r.line],
    needsUnique: true,
    accepts: (a, b) => `/${a.path}`.endsWith(`/${b.path}`),
  },
  { by: (r) => (r.code ? [r.claim, r.code] : null), needsUnique: true },
  {
    by: (r) => [r.path, r.claim],
    needsUnique: true,
    accepts: (earlier, later) => Math.abs(earlier.line - later.line) <= NEARBY_LINES,
  },
];

type Side = { traits: Traits };

const marked = <Result extends Side>(results: Result[]) =>
  [...marksOf(results, ({ traits }) => traits)].map(([result, marks]) => ({
    result,
    marks,
    traits: result.traits,
  }));

/** Pairs the results of a run with those of earlier ones, one to one. The map leads from later to earlier. */
export function matchResults<Earlier extends Side, Later extends Side>(
  earlier: Earlier[],
  later: Later[],
): Map<Later, Earlier> {
  const matches = new Map<Later, Earlier>();
  const [unpairedOlds, unpairedNews] = [new Set(marked(earlier)), new Set(marked(later))];
  for (const { by, needsUnique, accepts } of PASSES) {
    for (const mark of [...MARKS, null]) {
      const keyOf = ({ traits, marks }: Side & { marks: Marks }) => {
        const values = mark && !marks[mark] ? null : by(traits);
        return values && JSON.stringify([values, mark && marks[mark]]);
      };
      const open = groupBy(unpairedOlds, keyOf);
      open.delete(null);
      for (const [key, news] of groupBy(unpairedNews, keyOf)) {
        const olds = open.get(key) ?? [];
        if (olds.length === 0 || (needsUnique && (olds.length > 1 || news.length > 1))) continue;
        for (const [old, next] of pairInOrder(olds, news)) {
          if (accepts && !accepts(old.traits, next.traits)) continue;
          if (!mayBeSame(old.marks, next.marks, mark !== null)) continue;
          matches.set(next.result, old.result);
          unpairedOlds.delete(old);
          unpairedNews.delete(next);
        }
      }
    }
  }
  return matches;
}
