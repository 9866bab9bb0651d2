import { hash } from "node:crypto";
import { uniquePairs } from "@/lib/collections";
import { type Alert, snippetLines } from "@/lib/finding/alert";
import { codeKeyOf } from "@/lib/finding/candidate";
import { lineOf, shapeOf } from "@/lib/finding/place";
import type { Observation } from "@/lib/finding/run";
import { definitionsOf, neighboursOf } from "./definitions";
import { fingerprintsOf } from "./fingerprints";
import { comparable } from "./map-lines";

/** A big run's traits are all in memory at once, so texts are kept as small numbers. */
export const keyOf = (...parts: unknown[]): number =>
  hash("sha1", JSON.stringify(parts), "buffer").readInt32BE();

const LINE_NUMBER = /(?<=\blines? |\w:)\d+(?:[-–]\d+)?/gi;
/** Not a number in a name or a version, such as `CVE-2024-1` or `1.2.3`. */
const ADDRESS_OR_COUNT = /\b0x[\da-f]+\b|(?<![\w.-])\d+(?:,\d{3})*(?![\w-]|\.\d)/gi;

/** What one result is compared by. */
export type Traits = ReturnType<typeof traitsOf>;

export function traitsOf({ alert, ...keys }: Observation) {
  const line = lineOf(alert) ?? 0;
  const rule = alert.variable ?? alert.kind;
  const wording = alert.variable
    ? null
    : alert.message?.replace(LINE_NUMBER, "N").replace(/([{}])\1+/g, "$1");
  const code = codeKeyOf(alert);
  const quote = keys.quoteKey ?? code;
  const { column, endColumn, endLine } = alert.locations?.[0] ?? {};
  const shape = shapeOf(alert.locations);
  const { definition, around } = surroundingsOf(alert);
  return {
    path: alert.path,
    line,
    first: alert.flaggedEndLine ? line : (alert.startLine ?? line),
    last: alert.flaggedEndLine ?? alert.endLine ?? line,
    column: column ?? 0,
    /** In columns. Zero where it is not known, or the result takes several lines. */
    width: column && endColumn && endLine === line ? endColumn - column : 0,
    rule,
    /** What it says, whatever line it says it of. */
    claim: keyOf(rule, wording),
    /** The same, whatever addresses and counts it names. */
    gist: keyOf(rule, wording?.replace(ADDRESS_OR_COUNT, "N")),
    code: code === null ? null : keyOf(code),
    /** The code as the tool gave it, which is the same with and without the source. */
    quote: quote === null ? null : keyOf(quote),
    definition,
    around,
    evidence:
      alert.graphs.length > 0 ? keyOf(alert.graphs.map(({ nodes }) => nodes.map(({ label }) => label))) : 0,
    fingerprints: fingerprintsOf(keys.fingerprint, keys.toolFingerprints),
    /** Its other locations: their code, their places, and how many lines away the last one is. */
    others:
      shape.length === 0
        ? null
        : {
            code: keys.othersKey,
            shape: keyOf(shape),
            columns: keyOf(shape.map(({ file, column }) => [file, column])),
            end: shape.at(-1)?.line ?? 0,
          },
    commit: alert.isUncommitted ? null : alert.commit,
    /** The stored checkout that has its file. */
    checkout: keys.hasSource ? keys.localSource : null,
  };
}

type Surroundings = ReturnType<typeof surroundingsOf>;

const NEAREST = { above: 4, below: 2 };

/** As far as the snippet shows them: the function that it is in, and that with the lines around it. */
export function surroundingsOf({ snippet, startLine, flaggedLine }: Alert) {
  const lines = snippetLines(snippet ?? "");
  const index = (flaggedLine ?? 0) - (startLine ?? 0);
  if (lines.length < 2 || lines[index] === undefined) return { definition: null, around: null };
  const definition = definitionsOf(lines.slice(0, index + 1))[index];
  const neighbours = neighboursOf(lines, index, definition, NEAREST).map((at) => comparable(lines[at] ?? ""));
  return {
    definition: definition ? keyOf(definition.name) : null,
    around: definition || neighbours.length > 0 ? keyOf(definition?.name, neighbours) : null,
  };
}

/** A block that moved brings the lines around it along. These results have the same ones, and no others do. */
export function pairBlocks(earlier: Traits[], later: Traits[]): [Traits, Traits][] {
  const blockOf = ({ gist, code, around }: Traits) => code && around && `${gist} ${code} ${around}`;
  return earlier.length === 0 ? [] : uniquePairs(earlier, later, blockOf);
}

/** A tool may quote part of a line where the source gives all of it, so only like is compared with like. */
export function codeConflicts(a: Traits, b: Traits): boolean {
  if (a.code === null || b.code === null || a.code === b.code) return false;
  const [hadSource, hasSource] = [a.checkout !== null, b.checkout !== null];
  return hadSource === hasSource && (hasSource || a.quote !== b.quote);
}

/** Their snippets show them in different functions. */
export const surroundingsConflict = (a: Surroundings, b: Surroundings): boolean =>
  a.definition !== null && b.definition !== null && a.definition !== b.definition;
