// How many verdicts follow their code from one release to the next, with the source and without.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { openDatabase } from "@/lib/db/engine/open";
import { loadHistory } from "./histories/history";
import { type Score, scoreHistory } from "./histories/score";

const folder = path.resolve(process.argv[2] ?? "../shared/data/histories");
const histories = fs
  .readdirSync(folder, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => loadHistory(path.join(folder, entry.name)));

const data = fs.mkdtempSync(path.join(os.tmpdir(), "vetboard-bench-"));
Object.assign(process.env, { VETBOARD_DATA_DIR: data, DATABASE_URL: "" });
const close = await openDatabase();

const percent = (count: number, of: number) => `${((100 * count) / of).toFixed(1)}%`;
const shown = ({ same, kept, unconfirmed, misplaced }: Score) => ({
  "same results": same,
  kept,
  "kept, share": percent(kept, same),
  "to be confirmed": unconfirmed,
  misplaced,
  "misplaced, share": percent(misplaced, same),
});

for (const withSource of [true, false]) {
  const table: Record<string, object> = {};
  const total: Score = { same: 0, kept: 0, unconfirmed: 0, misplaced: 0 };
  for (const [index, history] of histories.entries()) {
    const score = await scoreHistory(history, `history-${index}-${withSource}`, withSource);
    table[history.name] = shown(score);
    for (const key of ["same", "kept", "unconfirmed", "misplaced"] as const) total[key] += score[key];
  }
  console.log(withSource ? "With source" : "Without source");
  console.table({ ...table, all: shown(total) });
}
await close();
fs.rmSync(data, { recursive: true, force: true });
