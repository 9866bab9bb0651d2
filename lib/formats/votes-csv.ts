import { groupBy } from "@/lib/collections";
import type { Score } from "@/lib/consensus/score";
import type { Vote } from "@/lib/consensus/vote-table";
import { AppError } from "@/lib/errors";
import { csvRows } from "./csv";
import { type Column, readRows } from "./csv-table";

const ITEM = { name: "item", aliases: ["task"] };
const REVIEWER = { name: "reviewer", aliases: ["worker"] };
const LABEL = { name: "label" };
const LOOP = { name: "loop" };

/** What a table calls its columns of items, reviewers and labels, in that order. */
export type ColumnNames = readonly [string, string, string];

const plainName = (name: string) => name.normalize().trim().toLowerCase();

/** Reads the columns `item`, `reviewer` and `label`. A vote whose label was left blank has an empty one. */
export function readVotesCsv(bytes: Uint8Array, names?: ColumnNames): Vote[] {
  const usual: Column[] = [ITEM, REVIEWER, LABEL];
  const columns = (names?.map((name) => ({ name: plainName(name) })) ?? usual).map((column, index) => ({
    ...column,
    mayBeEmpty: usual[index] === LABEL,
  }));
  const votes: Vote[] = [];
  readRows(
    bytes,
    columns,
    ([item = "", reviewer = "", label = ""]) => votes.push({ item, reviewer, label }),
    adviseOnVotes,
  );
  return votes;
}

/** In a table with a column for each reviewer, every column but the first draws on the same labels. */
function adviseOnVotes([header = [], ...rows]: string[][]): string {
  const columns = header.slice(1).map((_, index) => rows.flatMap((cells) => cells[index + 1] || []));
  const sharesLabels = (values: string[]) =>
    values.length === 0 ||
    columns.some((others) => others !== values && others.some((value) => values.includes(value)));
  return columns.length > 1 && columns.flat().length > 0 && columns.every(sharesLabels)
    ? "This table has a column for each reviewer. Reshape it to have one row for each vote."
    : "If yours have other names, give them as --columns ITEM,REVIEWER,LABEL.";
}

/** Reads the columns `item` and `label`, as each item's expert answer. They may be named as in the table of votes. */
export function readGoldCsv(bytes: Uint8Array, names?: ColumnNames): Map<string, string> {
  const orElse = (column: Column, name?: string) =>
    name === undefined ? column : { ...column, aliases: [plainName(name), ...(column.aliases ?? [])] };
  const gold = new Map<string, string>();
  readRows(bytes, [orElse(ITEM, names?.[0]), orElse(LABEL, names?.[2])], ([item = "", label = ""], line) => {
    const earlier = gold.get(item) ?? label;
    if (earlier !== label) {
      throw new AppError(
        "invalid_input",
        `Line ${line} answers item "${item}" with "${label}", but an earlier line says "${earlier}".`,
      );
    }
    gold.set(item, label);
  });
  return gold;
}

/** Reads the columns `item` and `loop`. Items with the same loop are copies. */
export function readLoopsCsv(bytes: Uint8Array): Map<string, string> {
  const loops = new Map<string, string>();
  readRows(bytes, [ITEM, LOOP], ([item = "", loop = ""]) => loops.set(item, loop));
  return loops;
}

/** What R, pandas, spreadsheets and databases write for a missing value. */
export const meansMissing = (label: string): boolean => /^(?:<?na>?|nan|#?n\/a|null|\\n)$/i.test(label);

/** Groups of labels that differ only in case, width, invisible characters or a full stop. */
export function lookalikeLabels(labels: readonly string[]): string[][] {
  const plain = (label: string) =>
    label
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\p{C}|\.$/gu, "");
  return [...groupBy(labels, plain).values()].filter((group) => group.length > 1);
}

/** No cell runs as a formula. A signed number cannot, so labels such as `-1` and `+1` stay as they are. */
export function writeScoresCsv(scores: ReadonlyMap<string, Score>): string {
  const rows = [...scores].map(([item, { label, confidence }]) => [item, label, confidence.toFixed(4)]);
  return csvRows([["item", "label", "confidence"], ...rows], { keepsSignedNumbers: true });
}
