import { groupBy } from "@/lib/collections";
import { type Alert, flaggedCode, withoutWhitespace } from "./alert";
import { digest } from "./candidate";

/** What one result is compared by. */
type Traits = ReturnType<typeof traitsOf>;

export function traitsOf(alert: Alert, fingerprint: string | null) {
  const code = withoutWhitespace(flaggedCode(alert));
  const wording = alert.message?.replace(/(?<=\blines? |\w:)\d+(?:[-–]\d+)?/gi, "N");
  return {
    path: alert.path,
    line: alert.flaggedLine ?? alert.startLine ?? 0,
    rule: alert.variable ?? alert.kind,
    /** What it says, whatever line it says it of. */
    claim: digest(alert.variable ?? [alert.kind, wording]),
    code: code === "" ? null : digest(code),
    evidence: digest(alert.graphs.map((graph) => graph.nodes.map((node) => node.label))),
    fingerprint,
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
  // The code was edited, or one side has none.
  { by: (r) => (r.fingerprint ? [r.path, r.claim, r.fingerprint] : null) },
  { by: (r) => (r.fingerprint ? [r.path, r.rule, r.fingerprint] : null), needsUnique: true },
  {
    by: (r) => [r.path, r.claim, r.evidence],
    accepts: (a, b) => codeIsUnknown(a, b) && !fingerprintsDiffer(a, b),
  },
  { by: (r) => [r.path, r.claim, r.line], needsUnique: true },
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

/** Pairs the results of a run with those of earlier ones, one to one. The map leads from later to earlier. */
export function matchResults<Earlier extends Side, Later extends Side>(
  earlier: Earlier[],
  later: Later[],
): Map<Later, Earlier> {
  const matches = new Map<Later, Earlier>();
  const taken = new Set<Earlier>();
  for (const { by, needsUnique, accepts } of PASSES) {
    const keyOf = ({ traits }: Side) => JSON.stringify(by(traits));
    const open = groupBy(
      earlier.filter((result) => !taken.has(result)),
      keyOf,
    );
    open.delete("null");
    for (const [key, news] of groupBy(
      later.filter((result) => !matches.has(result)),
      keyOf,
    )) {
      const olds = open.get(key) ?? [];
      if (needsUnique && (olds.length > 1 || news.length > 1)) continue;
      for (const [old, next] of pairInOrder(olds, news)) {
        if (accepts && !accepts(old.traits, next.traits)) continue;
        matches.set(next, old);
        taken.add(old);
      }
    }
  }
  return matches;
}

/** Look-alikes keep their order in the file. Where one side has more, it passes over those that fit worse. */
function pairInOrder<A extends Side, B extends Side>(first: A[], second: B[]): [A, B][] {
  if (first.length > second.length) return pairInOrder(second, first).map(([b, a]) => [a, b]);
  const byLine = (a: Side, b: Side) => a.traits.line - b.traits.line;
  const others = second.toSorted(byLine);
  let spare = second.length - first.length;
  let next = 0;
  return first.toSorted(byLine).flatMap((result): [A, B][] => {
    const distance = (index: number) =>
      Math.abs((others[index]?.traits.line ?? Infinity) - result.traits.line);
    for (; spare > 0 && distance(next) > 0 && distance(next + 1) <= distance(next); spare--) next++;
    const other = others[next++];
    return other ? [[result, other]] : [];
  });
}
