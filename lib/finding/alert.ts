import type { Graph } from "@/lib/graph/graph";
import type { Level } from "./severity";

/** A place that a result names. Lines and columns count from 1, columns in UTF-16 units. `endColumn` is exclusive. */
export type Location = {
  path: string | null;
  line: number | null;
  column: number | null;
  endLine: number | null;
  endColumn: number | null;
  message: string | null;
  isRelated: boolean;
};

/** What only some analyzers say. */
type Details = {
  /** When given, the lines from `flaggedLine` to here are the flagged code, and the rest of the snippet is context. */
  flaggedEndLine: number | null;
  /** The file differs from the one in `commit`, so GitHub cannot show it. */
  isUncommitted: boolean;
  level: Level | null;
  /** From 0 to 10, as in CVSS. */
  securitySeverity: number | null;
  /** Such as `CWE-89`. */
  cwes: string[];
  /** Plain text. */
  ruleHelp: string | null;
  /** Only where the log has Markdown that differs from the plain text. */
  ruleHelpMarkdown: string | null;
  /** Always http or https. */
  ruleHelpUrl: string | null;
  isSuppressed: boolean;
  suppressionReason: string | null;
};

/** What an analyzer said about one place in the code. */
export type Alert = {
  tool: string;
  repository: string | null;
  path: string | null;
  commit: string | null;
  startLine: number | null;
  endLine: number | null;
  message: string | null;
  kind: string | null;
  variable: string | null;
  flaggedLine: number | null;
  /** Exactly as quoted, each line ending in LF. */
  snippet: string | null;
  graphs: Graph[];
  /** In the log's order. The first is the flagged place. */
  locations?: Location[];
} & Partial<Details>;

/** An alert apart from what is stored as JSON text, so that a stored finding is one too. */
export type AlertFields = Omit<Alert, "graphs" | "locations">;

/** Just those fields, in a fixed order, with nothing left undefined. */
export const alertFields = (alert: AlertFields): Required<AlertFields> => ({
  tool: alert.tool,
  repository: alert.repository,
  path: alert.path,
  commit: alert.commit,
  startLine: alert.startLine,
  endLine: alert.endLine,
  message: alert.message,
  kind: alert.kind,
  variable: alert.variable,
  flaggedLine: alert.flaggedLine,
  snippet: alert.snippet,
  flaggedEndLine: alert.flaggedEndLine ?? null,
  isUncommitted: alert.isUncommitted ?? false,
  level: alert.level ?? null,
  securitySeverity: alert.securitySeverity ?? null,
  cwes: alert.cwes ?? [],
  ruleHelp: alert.ruleHelp ?? null,
  ruleHelpMarkdown: alert.ruleHelpMarkdown ?? null,
  ruleHelpUrl: alert.ruleHelpUrl ?? null,
  isSuppressed: alert.isSuppressed ?? false,
  suppressionReason: alert.suppressionReason ?? null,
});

export function snippetLines(snippet: string): string[] {
  return snippet === "" ? [] : snippet.replace(/\n$/, "").split("\n");
}

export const joinLines = (lines: string[]): string => lines.map((line) => `${line}\n`).join("");

/** Code is compared without it: a saved page loses its indentation, and formatters change it. */
export const withoutWhitespace = (code: string | null): string => code?.replace(/\s+/g, "") ?? "";

export type Quote = Pick<Alert, "snippet" | "startLine" | "flaggedLine" | "flaggedEndLine">;

/** The code that a vote is about: the snippet without its context. */
export function flaggedCode({ snippet, startLine, flaggedLine, flaggedEndLine }: Quote): string {
  if (!snippet || !startLine || !flaggedLine || !flaggedEndLine) return snippet ?? "";
  return joinLines(
    snippetLines(snippet).slice(Math.max(0, flaggedLine - startLine), flaggedEndLine - startLine + 1),
  );
}

const CONTEXT_LINES = 6;
const MOST_QUOTED_LINES = 300;
const LONGEST_QUOTE = 30_000;

/** Lines of a file with a few on either side. Null if the file ends before them, or they are far too long to read. */
export function quoteAround(fileLines: string[], first: number, last: number) {
  if (first > fileLines.length) return null;
  const startLine = Math.max(1, first - CONTEXT_LINES);
  const endLine = Math.min(fileLines.length, last + CONTEXT_LINES, startLine + MOST_QUOTED_LINES - 1);
  const lines = fileLines.slice(startLine - 1, endLine);
  const length = lines.reduce((sum, line) => sum + line.length, 0);
  return length > LONGEST_QUOTE ? null : { startLine, endLine, snippet: joinLines(lines) };
}
