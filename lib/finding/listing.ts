import type { Call, Span, Use } from "./marks";

export const TOKEN_KINDS = ["plain", "keyword", "string", "comment", "constant", "function"] as const;
export type TokenKind = (typeof TOKEN_KINDS)[number];

/** A run of one colour, by where it ends in its line. */
export type Token = [end: number, kind: TokenKind];

/** A name in a line. There are thousands in a file, so it is sent as three numbers. */
export type NameMark = [start: number, end: number, isCall: 0 | 1];

export type Marks = {
  uses: Use[];
  /** The calls that are given a Go loop's variable. */
  carriers: Call[];
  /** The exact range that a result points at. */
  underlined: Span[];
};

/** Code ready to show: its lines, their colours, their names, and what is marked in them. */
export type Listing = Marks & {
  path: string;
  firstLine: number;
  lines: string[];
  tokens: Token[][];
  names: NameMark[][];
};

/** A name in a listing. A loop is shown without its indent, so `nth` counts the same name's earlier uses on the line. */
export type NameRef = { path: string; line: number; name: string; nth: number };

export const lastLineOf = ({ firstLine, lines }: Listing): number => firstLine + lines.length - 1;

/** Whether a place is among the listed lines. With no path, it is in the listing's own file. */
export const holds = (
  listing: Listing,
  { path = listing.path, line }: { path?: string | null; line: number | null },
): boolean =>
  path === listing.path && line !== null && line >= listing.firstLine && line <= lastLineOf(listing);
