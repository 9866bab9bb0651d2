import { joinLines } from "@/lib/finding/alert";
import type { RunResult } from "@/lib/finding/run";
import { traceVariable } from "@/lib/go/flow/trace";
import type { Declared } from "@/lib/go/program/outline";
import type { GoFile, Program } from "@/lib/go/program/program";
import { gravityOf } from "@/lib/go/reading/judgement";
import { type Loop, loopsIn } from "@/lib/go/reading/loop";
import { judgeEscapes } from "@/lib/go/reading/read-variable";
import { type Binding, lastLineOf, lineOf } from "@/lib/go/syntax/node";
import { claimOf } from "./claim";
import { evidenceOf, filesBehind } from "./evidence";
import { mayTakeAddress } from "./may-take-address";

export type LoopFinding = RunResult & {
  path: string;
  /** The other files whose functions a reviewer may need to read. */
  related: string[];
};

export type FileScan = { findings: LoopFinding[]; problem: string | null };

/** Bounds the parser's memory, which never shrinks. */
const CHECKED_AT_ONCE = 200_000;

/** Finds each loop variable of a file that cannot be shown to stay within its iteration. */
export function scanFile(program: Program, file: GoFile): FileScan {
  const text = program.text(file.path);
  const suspects = file.declarations.filter(({ start, end }) => mayTakeAddress(text.slice(start, end)));
  const parsed = suspects.filter((declared) => program.parse(file, declared));
  const errorAt = file.strayAt ?? findError(program, file, parsed);
  if (errorAt !== null)
    return {
      findings: [],
      problem: `It does not parse as Go, at or after line ${text.slice(0, errorAt).split("\n").length}.`,
    };

  const findings = parsed.flatMap((declared) => {
    const root = program.parse(file, declared);
    return (root ? loopsIn(root) : []).flatMap((loop) =>
      loop.variables.flatMap(
        (variable) => examine({ path: file.path, text }, declared, loop, variable) ?? [],
      ),
    );
  });
  const unread = suspects.find((declared) => !program.parse(file, declared));
  const problem =
    unread && `The declaration at line ${unread.line} is too long or too deeply nested to scan.`;
  return { findings, problem: problem ?? null };
}

/** Checks the syntax of what has not been parsed already, so that each part of a file is parsed once. */
function findError(program: Program, { path, statements }: GoFile, parsed: Declared[]): number | null {
  const parsedEnds = new Set(parsed.map(({ end }) => end));
  let from: number | null = null;
  for (const [index, { start, end }] of statements.entries()) {
    if (parsedEnds.has(end)) continue;
    from ??= start;
    const next = statements[index + 1];
    if (next && !parsedEnds.has(next.end) && next.end - from < CHECKED_AT_ONCE) continue;
    const offset = program.parser.findError(program.text(path).slice(from, end));
    if (offset !== null) return from + offset;
    from = null;
  }
  return null;
}

function examine(
  file: { path: string; text: string },
  declared: Declared,
  loop: Loop,
  variable: Binding,
): LoopFinding | null {
  const trace = traceVariable({ variable, form: "storage", region: loop.node });
  const doubts = judgeEscapes(loop, variable, trace)
    .filter(({ judgement }) => judgement.suggestion !== "mitigated")
    .sort(
      (one, other) =>
        gravityOf(other.judgement) - gravityOf(one.judgement) ||
        Number(other.found.reference.certain) - Number(one.found.reference.certain),
    );
  const [gravest] = doubts;
  if (!gravest) return null;
  const [startLine, endLine] = [lineOf(loop.node), lastLineOf(loop.node)];
  return {
    path: file.path,
    startLine,
    endLine,
    variable: variable.name,
    ...claimOf(loop, variable, gravest),
    fingerprint: `${declared.names.join()} ${variable.name}`,
    snippet: joinLines(file.text.split("\n", endLine).slice(startLine - 1)),
    graphs: evidenceOf(doubts.map(({ found }) => found)),
    related: filesBehind(loop, trace).filter((path) => path !== file.path),
  };
}
