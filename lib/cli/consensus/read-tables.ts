import fs from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { tell } from "@/lib/cli/output";
import type { Vote } from "@/lib/consensus/vote-table";
import { AppError, messageOf } from "@/lib/errors";
import {
  type ColumnNames,
  lookalikeLabels,
  meansMissing,
  readGoldCsv,
  readVotesCsv,
} from "@/lib/formats/votes-csv";

export type TableOptions = { gold?: string; audit?: string; labels?: string[]; columns?: ColumnNames };

export type Tables = Awaited<ReturnType<typeof readTables>>;

/** `items` also has those whose votes were all skipped. `gold` includes the audit. */
export async function readTables(votesFile: string, { labels, columns, ...files }: TableOptions) {
  const answersIn = (name?: string) =>
    name === undefined ? undefined : readTable(name, (bytes) => readGoldCsv(bytes, columns));
  const rows = await readTable(votesFile, (bytes) => readVotesCsv(bytes, columns));
  const [known, audit] = [await answersIn(files.gold), await answersIn(files.audit)];
  const gold = new Map([...(known ?? []), ...(audit ?? [])]);
  const votes = skipMissing(rows, labels);
  warnOfLabels(new Set([...(labels ?? []), ...gold.values(), ...votes.map(({ label }) => label)]), labels);
  return { votes, items: new Set(rows.map(({ item }) => item)), gold, audit, labels };
}

export async function readTable<Table>(name: string, parse: (bytes: Uint8Array) => Table): Promise<Table> {
  try {
    return parse(name === "-" ? await buffer(process.stdin) : await fs.readFile(name));
  } catch (cause) {
    throw new AppError("invalid_input", `${name}: ${messageOf(cause)}`, { cause });
  }
}

/** `NA` can be a real label, so it is skipped only where the labels are named without it. */
function skipMissing(rows: Vote[], labels?: string[]): Vote[] {
  const isMissing = (label: string) =>
    label === "" || (labels && !labels.includes(label) && meansMissing(label));
  const votes = rows.filter(({ label }) => !isMissing(label));
  if (votes.length < rows.length)
    tell(`Skipped ${rows.length - votes.length} row(s) whose label is blank or missing.`);
  return votes;
}

function warnOfLabels(found: Set<string>, named?: string[]): void {
  for (const group of lookalikeLabels([...found].sort())) {
    const names = group.map((label) => JSON.stringify(label)).join(" and ");
    tell(`The labels ${names} count as different. If they mean the same, spell them alike.`);
  }
  for (const label of [...found].filter((label) => meansMissing(label) && !named?.includes(label)))
    tell(
      `${JSON.stringify(label)} counts as a label. If it means no answer, name the real labels with --labels.`,
    );
}
