import { stringify } from "csv-stringify/sync";
import { inBatches } from "@/lib/collections";

export type Cell = string | number | boolean | null;

/** Spreadsheets skip blanks at the start of a cell, and take the full-width signs for the plain ones. */
const FORMULA = /^[\t\r]|^[\s\p{C}]*[=+\-@＝＋－＠]/u;
const SIGNED_NUMBER = /^[+-]\d*\.?\d+$/;

/** Where the decimal mark is a comma, a spreadsheet starts a new cell at one of these. */
const OTHER_DELIMITER = /[;\t]/;

/** CSV in which no cell runs as a formula: text that would gets an apostrophe in front. */
export function csvRows(rows: Cell[][], { keepsSignedNumbers = false } = {}): string {
  const string = (text: string) =>
    FORMULA.test(text) && !(keepsSignedNumbers && SIGNED_NUMBER.test(text)) ? `'${text}` : text;
  return stringify(rows, { quoted_match: OTHER_DELIMITER, cast: { boolean: String, string } });
}

const BATCH = 10_000;

/** Only a batch of rows is in memory as cells at a time. */
export const csvTable = <Item>(
  header: string[],
  items: readonly Item[],
  cellsOf: (item: Item) => Cell[],
): string =>
  csvRows([header]) + Array.from(inBatches(items, BATCH), (batch) => csvRows(batch.map(cellsOf))).join("");
