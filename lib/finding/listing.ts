import type { Call, Use } from "./marks";

export const TOKEN_KINDS = ["plain", "keyword", "string", "comment", "constant", "function"] as const;
export type TokenKind = (typeof TOKEN_KINDS)[number];

/** A run of one colour, by where it ends in its line. */
export type Token = [end: number, kind: TokenKind];

/** Code ready to show: its lines, their colours, and what is marked in them. */
export type Listing = { firstLine: number; lines: string[]; tokens: Token[][]; uses: Use[]; calls: Call[] };
