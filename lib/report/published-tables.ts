import { randomUUID } from "node:crypto";
import { inBatches } from "@/lib/collections";
import type { Vote } from "@/lib/consensus/vote-table";
import type { Census } from "@/lib/db/reports/census";
import { VERDICTS } from "@/lib/finding/verdict";
import { type Cell, csvRows } from "@/lib/formats/csv";
import { type CensusFit, votesBy } from "@/lib/projects/consensus/fit-census";
import { loopOf } from "./compute/report";

export const PUBLISHED_TABLES = {
  "findings.csv": "Each finding in scope, with its loop, status, verdict and confidence.",
  "votes.csv": "The reviewers' votes, under pseudonyms.",
  "experts.csv": "The experts' votes, under pseudonyms.",
  "gold.csv": "Every answer that experts agreed on or a maintainer ruled.",
  "audit.csv": "Those of the answers that make up the random sample.",
} as const;
type TableName = keyof typeof PUBLISHED_TABLES;

const FIT = `consensus votes.csv --gold gold.csv --audit audit.csv --labels ${VERDICTS.join(",")}`;

/** The arguments of `vetboard` that give a publication's figures again. */
export const REPRODUCE = { verdicts: FIT, figures: `${FIT} --figures findings.csv --experts experts.csv` };

const BATCH = 10_000;
const FINDING_COLUMNS = [
  "repository",
  "tool",
  "kind",
  "level",
  "severity",
  "reading",
  "status",
  "verdict",
] as const;

const table = <Item>(header: string[], items: readonly Item[], cellsOf: (item: Item) => Cell[]): string =>
  csvRows([header]) + Array.from(inBatches(items, BATCH), (batch) => csvRows(batch.map(cellsOf))).join("");

/** No code, path, reason, name or time is in them. */
export function publishedTables(census: Census, fitted: CensusFit): Record<TableName, string> {
  const loops = new Map<string, string>();
  // A copy key is a digest of the code, against which a guess could be checked.
  const loopName = (key: string) => loops.get(key) ?? loops.set(key, `loop-${loops.size + 1}`).get(key) ?? "";
  const answers = (rows: Map<string, string>) => table(["item", "label"], [...rows], (row) => row);
  return {
    "findings.csv": table(
      ["item", "loop", ...FINDING_COLUMNS, "cwes", "confidence"],
      census.filter(({ inScope }) => inScope),
      (finding) => [
        finding.id,
        loopName(loopOf(finding)),
        ...FINDING_COLUMNS.map((column) => finding[column]),
        finding.cwes?.join(" ") ?? null,
        finding.confidence?.toFixed(4) ?? null,
      ],
    ),
    "votes.csv": pseudonymous([...votesBy("crowd", census)], "reviewer"),
    "experts.csv": pseudonymous([...votesBy("experts", census)], "expert"),
    "gold.csv": answers(fitted.gold),
    "audit.csv": answers(fitted.audit),
  };
}

/** Neither the numbers nor the order of the rows follows the accounts' ids. */
function pseudonymous(votes: Vote[], prefix: string): string {
  const shuffled = [...new Set(votes.map(({ reviewer }) => reviewer))]
    .map((reviewer) => ({ reviewer, key: randomUUID() }))
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  const numbers = new Map(shuffled.map(({ reviewer }, index) => [reviewer, index + 1]));
  const numberOf = ({ reviewer }: Vote) => numbers.get(reviewer) ?? 0;
  const sorted = votes.sort((a, b) =>
    a.item === b.item ? numberOf(a) - numberOf(b) : a.item < b.item ? -1 : 1,
  );
  return table(["item", "reviewer", "label"], sorted, (vote) => [
    vote.item,
    `${prefix}-${numberOf(vote)}`,
    vote.label,
  ]);
}
