import { leavesLoopTest, loopsIn } from "@/lib/go/reading/loop";
import type { VariableReading } from "@/lib/go/reading/read-loop";
import { child, contains, descendants, lineOf, type Node } from "@/lib/go/syntax/node";
import { parseGo } from "@/lib/go/syntax/parse";
import { alignLines, type LineMap } from "./align-lines";
import { placeFlaggedLine } from "./flagged-line";
import { type MarkRequest, markVariables } from "./marks/mark-variables";
import { type Claim, readInFile, readLoops, readSnippet } from "./reading/read-alert";
import type { LoopAnalysis, Reading } from "./types";

export type LoopAlert = Claim & {
  code: string;
  kind: string | null;
  /** The whole file. It is ignored unless its lines from `firstLine` to `lastLine` are the code. */
  file?: string;
};

const LONGEST_SNIPPET = 100_000;

/** Marks the uses of a loop's variable, and reads whether sharing it between iterations is a bug. */
export async function analyseLoop(alert: LoopAlert): Promise<LoopAnalysis> {
  const { code, firstLine, lastLine, file = "" } = alert;
  const root = code.length > LONGEST_SNIPPET ? null : await parseGo(code, firstLine);
  const readings = root ? readLoops(loopsIn(root), alert) : [];
  const marked = root && variableToMark(root, readings, alert);
  const { uses, calls } = root ? markVariables(root, marked ? [marked] : []) : { uses: [], calls: [] };
  const variable = alert.variable ?? marked?.variable.name ?? null;
  const toSnippetLine = root && alignLines(code, file, firstLine, lastLine);
  const fileReading = toSnippetLine && (await readWithFile(file, alert, toSnippetLine));
  return {
    variable,
    variableInferred: alert.variable === null && variable !== null,
    ...placeFlaggedLine(alert, uses, toSnippetLine),
    uses,
    calls,
    reading: fileReading ?? readSnippet(root, readings, alert),
  };
}

function variableToMark(root: Node, readings: VariableReading[], claim: Claim): MarkRequest | null {
  const named = readings.filter(({ variable }) => variable.name === claim.variable);
  const isFlagged = ({ variable, loop }: VariableReading) =>
    variable.uses.some((use) => lineOf(use) === claim.flaggedLine && contains(child(loop.node, "body"), use));
  const picked = named.find(isFlagged) ?? named[0] ?? readings[0];
  if (picked) {
    const { variable, loop } = picked;
    return { variable, form: "storage", region: loop.node, leavesLoop: leavesLoopTest(loop) };
  }

  // Some alerts quote an inner loop, and name a variable of the loop around it.
  const variable = descendants(root).find(({ binding }) => binding?.name === claim.variable)?.binding;
  return variable ? { variable, form: "storage", region: root } : null;
}

async function readWithFile(file: string, claim: Claim, toSnippetLine: LineMap): Promise<Reading | null> {
  const root = await parseGo(file);
  const reading = root && readInFile(root, claim);
  return reading && { ...reading, line: reading.line && toSnippetLine(reading.line) };
}
