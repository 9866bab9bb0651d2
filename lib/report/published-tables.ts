import { randomUUID } from "node:crypto";
import { inBatches } from "@/lib/collections";
import type { Vote } from "@/lib/consensus/vote-table";
import type { Project } from "@/lib/db/projects/projects";
import type { Census } from "@/lib/db/reports/census";
import { findPlacesAndMessages } from "@/lib/db/reports/report";
import type { Source } from "@/lib/db/reports/sources";
import { suggestionsIn } from "@/lib/db/votes/suggestions";
import { VERDICTS } from "@/lib/finding/verdict";
import { csvRows, csvTable } from "@/lib/formats/csv";
import { writeRoundsCsv } from "@/lib/formats/rounds-csv";
import { votesBy } from "@/lib/projects/consensus/fit-census";
import { loopOf, type Weighed } from "./compute/report";
import { suggestionsCsv } from "./export-votes";

export const PUBLISHED_TABLES = {
  "findings.csv": "Each finding, with its loop, status, verdict and confidence.",
  "votes.csv": "The reviewers' votes, under pseudonyms.",
  "experts.csv": "The experts' votes, under pseudonyms.",
  "gold.csv": "Every answer that experts agreed on or a maintainer ruled.",
  "audit.csv": "Those of the answers that make up the random sample.",
  "rounds.csv": "Each random draw, with the predictions that narrow the estimate.",
  "sources.csv": "Each tool and version, with the repository and commit that it analyzed.",
  "suggestions.csv": "What models suggested. No verdict counts it.",
  "places.csv": "Each finding's repository, commit, path, lines and message.",
} as const;
export type TableName = keyof typeof PUBLISHED_TABLES;

/** Every copy has these. One from before there were rounds has no others. */
export const FIRST_TABLES: TableName[] = [
  "findings.csv",
  "votes.csv",
  "experts.csv",
  "gold.csv",
  "audit.csv",
];

/** The arguments of `vetboard` that give a publication's figures again. */
export function commandsFor(tables: TableName[]) {
  const verdicts = `consensus votes.csv --gold gold.csv --audit audit.csv --labels ${VERDICTS.join(",")}`;
  const rounds = tables.includes("rounds.csv") ? " --rounds rounds.csv" : "";
  return { verdicts, figures: `${verdicts} --figures findings.csv --experts experts.csv${rounds}` };
}

const BATCH = 2_000;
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

const SOURCE_COLUMNS = ["tool", "toolVersion", "repository", "commit", "findings"] as const;
const PLACE_COLUMNS = ["repository", "commit", "path", "line", "endLine", "message"] as const;

type Contents = Weighed & { census: Census; sources: Source[]; hasPlaces: boolean };

/** No code, reason, person's name or time is in them. Only `places.csv` has paths and messages. */
export async function publishedTables(
  project: Project,
  { census, fitted, estimator, sources, hasPlaces }: Contents,
): Promise<Partial<Record<TableName, string>>> {
  const ids = census.map(({ id }) => id);
  const listed = new Set(ids);
  const suggestions = (await suggestionsIn(project.id)).filter(({ findingId }) => listed.has(findingId));
  const answers = (rows: Map<string, string>) => csvTable(["item", "label"], [...rows], (row) => row);
  return {
    "findings.csv": findingsTable(census),
    "votes.csv": pseudonymous([...votesBy("crowd", census)], "reviewer"),
    "experts.csv": pseudonymous([...votesBy("experts", census)], "expert"),
    "gold.csv": answers(fitted.gold),
    "audit.csv": answers(fitted.audit),
    "rounds.csv": writeRoundsCsv(estimator.rounds, ids),
    "sources.csv": csvTable([...SOURCE_COLUMNS], sources, (source) =>
      SOURCE_COLUMNS.map((name) => source[name]),
    ),
    ...(suggestions.length > 0 && { "suggestions.csv": suggestionsCsv(suggestions) }),
    ...(hasPlaces && { "places.csv": await placesTable(ids) }),
  };
}

function findingsTable(census: Census): string {
  const loops = new Map<string, string>();
  // A copy key is a digest of the code, against which a guess could be checked.
  const loopName = (key: string) => loops.get(key) ?? loops.set(key, `loop-${loops.size + 1}`).get(key) ?? "";
  return csvTable(
    ["item", "loop", ...FINDING_COLUMNS, "cwes", "confidence", "fixed", "standingRule"],
    census,
    (finding) => [
      finding.id,
      loopName(loopOf(finding)),
      ...FINDING_COLUMNS.map((column) => finding[column]),
      finding.cwes?.join(" ") ?? null,
      finding.confidence?.toFixed(4) ?? null,
      finding.fixedAt !== null,
      finding.hasRule,
    ],
  );
}

async function placesTable(ids: string[]): Promise<string> {
  let text = csvRows([["item", ...PLACE_COLUMNS]]);
  for (const batch of inBatches(ids, BATCH)) {
    const places = await findPlacesAndMessages(batch);
    text += csvRows(places.map((place) => [place.id, ...PLACE_COLUMNS.map((name) => place[name])]));
  }
  return text;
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
  return csvTable(["item", "reviewer", "label"], sorted, (vote) => [
    vote.item,
    `${prefix}-${numberOf(vote)}`,
    vote.label,
  ]);
}
