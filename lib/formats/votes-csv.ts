import { groupBy } from "@/lib/collections";
import type { Score } from "@/lib/consensus/score";
import type { Vote } from "@/lib/consensus/vote-table";
import { AppError } from "@/lib/errors";
import { csvRows } from "./csv";
import { readRows } from "./csv-table";

const ITEM = { name: "item", aliases: ["task"] };
const REVIEWER = { name: "reviewer", aliases: ["worker"] };
const LABEL = { name: "label" };
const LOOP = { name: "loop" };

/** Reads the columns `item`, `reviewer` and `label`. */
export function readVotesCsv(bytes: Uint8Array): Vote[] {
  const votes: Vote[] = [];
  readRows(bytes, [ITEM, REVIEWER, LABEL], ([item = "", reviewer = "", label = ""]) => {
    votes.push({ item, reviewer, label });
  });
  return votes;
}

/** Reads the columns `item` and `label`, as each item's expert answer. */
export function readGoldCsv(bytes: Uint8Array): Map<string, string> {
  const gold = new Map<string, string>();
  readRows(bytes, [ITEM, LABEL], ([item = "", label = ""], line) => {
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
