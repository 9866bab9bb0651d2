// Reads named columns from CSV as spreadsheets save it and people edit it.

import { CsvError, type Options, parse } from "csv-parse/sync";
import { AppError } from "@/lib/errors";
import { clip } from "@/lib/finding/text";
import { decodeUtf8 } from "./utf8";

/** In lower case. An alias counts only where the name itself is missing. */
export type Column = { name: string; aliases?: string[]; mayBeEmpty?: boolean };

/** Advice for a table that lacks a column, from its first rows. The first of them is its header. */
type Advise = (rows: string[][]) => string;

const DELIMITERS = [",", ";", "\t", "|"];
/** Excel's way to declare the delimiter, on the first line. */
const DECLARED_DELIMITER = /^"?sep=([^\r\n])"?[ \t,;]*[\r\n]/i;
const LINE_BREAK = /\r\n|\r|\n/;
const MAX_LINES_TO_HEADER = 50;
const LONGEST_LIST = 300;

interface Header {
  line: number;
  delimiter: string;
  /** Trimmed and in lower case. */
  cells: string[];
}

/** Passes on each row's cells, in the order of `columns`. */
export function readRows(
  bytes: Uint8Array,
  columns: readonly Column[],
  onRow: (cells: string[], line: number) => void,
  advise?: Advise,
): void {
  const lines = decodeUtf8(bytes, 'Save it as "CSV UTF-8".').normalize().split(LINE_BREAK);
  const header = findHeader(lines, columns, advise);
  const positions = columns.map((column) => positionOf(column, header));
  const headings = positions.map((position) => header.cells[position]);

  let nextLine = header.line + 1;
  for (const record of parseBelow(header, lines)) {
    const line = nextLine;
    nextLine += lineCount(record);
    const cells = positions.map((position) => record[position]?.trim() ?? "");
    const repeatsHeader = cells.every((cell, index) => cell.toLowerCase() === headings[index]);
    if (repeatsHeader || record.every(isBlank)) continue;
    const lacking = columns.find(({ mayBeEmpty }, index) => cells[index] === "" && !mayBeEmpty);
    if (lacking) throw invalid(`Line ${line} has no ${lacking.name}. Fill it in, or remove the line.`);
    if (!record.slice(header.cells.length).every(isBlank)) {
      throw invalid(`Line ${line} has more cells than the header. Quote any value that holds the delimiter.`);
    }
    onRow(cells, line);
  }
}

function parseBelow(header: Header, lines: readonly string[]): string[][] {
  const body = lines.slice(header.line).join("\n");
  const options = dialect(header.delimiter);
  try {
    return parse(body, options);
  } catch (cause) {
    if (!(cause instanceof CsvError)) throw cause;
    // An open quote is only noticed at the end of the file. It is on the line after the last good record.
    const goodCount = Number(cause.records);
    const good = goodCount > 0 ? parse(body, { ...options, to: goodCount }) : [];
    const line = good.reduce((total, record) => total + lineCount(record), header.line + 1);
    throw invalid(`Line ${line} has a quoted value that is not closed properly.`, cause);
  }
}

/** A quoted cell may hold line breaks. */
function lineCount(record: readonly string[]): number {
  return record.reduce(
    (count, cell) => (cell.includes("\n") ? count + cell.split("\n").length - 1 : count),
    1,
  );
}

function dialect(delimiter: string): Options {
  return { delimiter, record_delimiter: "\n", trim: true, relax_column_count: true, relax_quotes: true };
}

/** The header is the first line that names every column. Whatever stands above it is a title. */
function findHeader(lines: readonly string[], columns: readonly Column[], advise?: Advise): Header {
  const declared = DECLARED_DELIMITER.exec(`${lines[0]}\n`)?.[1];
  const start = lines.slice(0, MAX_LINES_TO_HEADER);
  let closest: Header & { missing: readonly Column[] } = {
    line: 0,
    delimiter: ",",
    cells: [],
    missing: columns,
  };
  for (const [index, text] of start.entries()) {
    for (const delimiter of declared ? [declared] : DELIMITERS) {
      const cells = headerCells(text, delimiter);
      const missing = columns.filter((column) => !namesOf(column).some((name) => cells.includes(name)));
      if (missing.length === 0) return { line: index + 1, delimiter, cells };
      if ((closest.missing.length - missing.length || cells.length - closest.cells.length) > 0)
        closest = { line: index + 1, delimiter, cells, missing };
    }
  }
  const expected = `The header needs the columns ${columns.map(({ name }) => name).join(", ")}.`;
  if (lines.every(isBlank)) throw invalid(`The file is empty. ${expected}`);
  const names = closest.missing.flatMap((column) => namesOf(column).map((name) => `"${name}"`));
  const found = clip(closest.cells.filter(Boolean).join(", "), LONGEST_LIST);
  const rows = start.slice(closest.line - 1).map((text) => headerCells(text, closest.delimiter));
  const problem = `Line ${closest.line} has no column named ${names.join(" or ")}. Its columns are: ${found}.`;
  throw invalid([problem, expected, advise?.(rows)].filter(Boolean).join(" "));
}

function headerCells(text: string, delimiter: string): string[] {
  // A title need not be valid CSV, and a line that is not cannot be the header.
  const [cells = []] = parse(text, { ...dialect(delimiter), skip_records_with_error: true });
  return cells.map((cell) => cell.trim().toLowerCase());
}

function positionOf(column: Column, { cells, line }: Header): number {
  const name = namesOf(column).find((candidate) => cells.includes(candidate)) ?? column.name;
  if (cells.indexOf(name) !== cells.lastIndexOf(name)) {
    throw invalid(`Line ${line} has two columns named "${name}". Rename or remove one.`);
  }
  return cells.indexOf(name);
}

function namesOf({ name, aliases = [] }: Column): string[] {
  return [name, ...aliases];
}

function isBlank(text: string): boolean {
  return text.trim() === "";
}

function invalid(message: string, cause?: unknown): AppError {
  return new AppError("invalid_input", message, { cause });
}
