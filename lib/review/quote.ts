// Which lines the review screen opens on.
import { readCode } from "@/lib/code/read-code";
import type { FindingRow } from "@/lib/db/findings/findings";
import { joinLines, snippetLines, withoutWhitespace } from "@/lib/finding/alert";
import { isAboutLoopVariable } from "@/lib/finding/loop-rules";
import { lineOf } from "@/lib/finding/place";
import { reindent } from "@/lib/go/reindent";
import { ownPathOf } from "./source/checkout";

/** `isFromFile`: the code is the file's own lines, column for column. */
export type Quote = { code: string; firstLine: number; lastLine: number; isFromFile: boolean };

/** Of a longer function, only this many lines on either side are shown. */
const REACH_IN_FUNCTION = 200;
const REACH_AT_TOP_LEVEL = 15;
const LAST_PADDED_LINE = 1_000_000;

/** A stored file outranks what the tool quoted. A loop that was reported as a whole is shown by itself. */
export async function quoteOf(finding: FindingRow, file: string | undefined): Promise<Quote> {
  const { snippet, startLine, flaggedEndLine } = finding;
  const isLoop = isAboutLoopVariable(finding);
  const fileLines = snippetLines(file ?? "");
  const linesBetween = (first: number, last: number) =>
    joinLines(fileLines.slice(Math.max(0, first - 1), last));

  const line = lineOf(finding) ?? 1;
  if (file && line <= fileLines.length && !(isLoop && flaggedEndLine === null)) {
    const { startLine: firstLine, endLine: lastLine } = await linesAround(ownPathOf(finding), file, line);
    return { code: linesBetween(firstLine, lastLine), firstLine, lastLine, isFromFile: true };
  }

  const firstLine = startLine ?? 1;
  const lastLine = finding.endLine ?? firstLine + finding.lineCount - 1;
  // The file's own lines undo what gofmt or a saved page did to the quote, and stand in for a missing one.
  const inFile = linesBetween(firstLine, lastLine);
  const code = !snippet || withoutWhitespace(inFile) === withoutWhitespace(snippet) ? inFile : snippet;
  return { code: isLoop ? reindent(code) : code, firstLine, lastLine, isFromFile: false };
}

/** The function that holds a line, or else the lines near it. */
export async function linesAround(path: string, text: string, line: number) {
  const holder = (await readCode(path, text))?.functionAround(line);
  const reach = holder ? REACH_IN_FUNCTION : REACH_AT_TOP_LEVEL;
  return {
    startLine: Math.max(holder?.startLine ?? 1, line - reach),
    endLine: Math.min(holder?.endLine ?? snippetLines(text).length, line + reach),
    isFunction: Boolean(holder),
  };
}

/** A snippet with blank lines before it, so that its lines have their numbers. No real file is longer than the limit. */
export const asFile = ({ code, firstLine }: Quote): string =>
  firstLine > LAST_PADDED_LINE ? "" : "\n".repeat(Math.max(0, firstLine - 1)) + code;
