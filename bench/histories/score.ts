import { Readable } from "node:stream";
import { ownerCaller } from "@/lib/accounts/owner";
import { sourceFolder } from "@/lib/checkout/source-folder";
import { groupBy } from "@/lib/collections";
import { db } from "@/lib/db/engine/client";
import { importFiles } from "@/lib/ingest/import-files";
import { castVote } from "@/lib/review/cast-vote";
import type { History, Release } from "./history";

/** `unconfirmed`: results that have their earlier finding, but whose vote does not count. */
export type Score = Record<"same" | "kept" | "unconfirmed" | "misplaced", number>;

/** Results of one rule on one line are interchangeable. */
const placeOf = (path: string | null, line: number | null, rule: string | null) => `${path}:${line} ${rule}`;

/** Imports the old release into a new project, votes on every finding, and imports the new one. */
export async function scoreHistory(history: History, slug: string, withSource: boolean): Promise<Score> {
  const owner = await ownerCaller();
  async function findingsAfter({ log, folder }: Release) {
    const source = withSource ? sourceFolder(folder) : undefined;
    const file = { name: "log", size: log.length, chunks: Readable.from([log]) };
    await importFiles(owner, { slug, confirmsPublic: false, source }, [file]);
    const rows = await db().finding.findMany({ where: { project: { slug }, isReported: true } });
    return rows.map(({ id, path, flaggedLine, kind, voteCount }) => ({
      id,
      place: placeOf(path, flaggedLine, kind),
      hasVote: voteCount > 0,
    }));
  }

  const before = new Map((await findingsAfter(history.old)).map(({ id, place }) => [id, place]));
  for (const id of before.keys()) await castVote(owner, id, { verdict: "bug" });
  const after = groupBy(await findingsAfter(history.new), ({ place }) => place);

  const score = { same: 0, kept: 0, unconfirmed: 0, misplaced: 0 };
  for (const row of history.truth) {
    // Without source, an edit within a line cannot be seen.
    if (row.truth === "new" && !withSource) continue;
    const onLine = after.get(placeOf(row.newPath, row.newLine, row.rule)) ?? [];
    const earlierPlace = row.truth === "same" ? placeOf(row.oldPath, row.oldLine, row.rule) : null;
    const own = onLine.findIndex(({ id }) => before.get(id) === earlierPlace);
    const [finding] = onLine.splice(Math.max(0, own), 1);
    if (!finding) throw new Error(`${history.name} has no finding at ${row.newPath}:${row.newLine}.`);
    if (row.truth === "same") score.same++;
    if (own >= 0) score[finding.hasVote ? "kept" : "unconfirmed"]++;
    else if (finding.hasVote) score.misplaced++;
  }
  return score;
}
