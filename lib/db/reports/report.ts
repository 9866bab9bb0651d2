import { z } from "zod";
import { db } from "@/lib/db/engine/client";
import { queryRows, sql } from "@/lib/db/engine/sql";
import { inScope, type Scope } from "@/lib/db/findings/audit";
import { OFTEN_CANNOT_TELL } from "@/lib/db/findings/filters";
import { FINDING_COLUMNS } from "@/lib/db/findings/findings";
import { IS_SETTLED } from "@/lib/db/findings/statuses";
import { COUNTED_VOTES, countedVote } from "@/lib/db/votes/counted";
import { STATUSES } from "@/lib/finding/status";

export const countLeftOut = async (project: Scope, inScopeCount: number): Promise<number> =>
  (await db().finding.count({ where: { projectId: project.id, admission: "accepted", branch: null } })) -
  inScopeCount;

export const findOftenCannotTell = (project: Scope) =>
  queryRows(
    z.object({ status: z.enum(STATUSES) }),
    sql`SELECT f.status FROM "Finding" f WHERE ${inScope(project)} AND ${OFTEN_CANNOT_TELL}`,
  );

const confirmedBug = z.looseObject({ total: z.int() });

/** The first `limit` by their place, and how many there are. `none` stands for the findings that name no repository. */
export async function findConfirmedBugs(project: Scope, repository: string, limit: number) {
  const rows = await queryRows(
    confirmedBug,
    sql`
    SELECT ${FINDING_COLUMNS.select}, (count(*) OVER ())::int AS total FROM "Finding" f
    WHERE ${inScope(project)} AND ${IS_SETTLED} AND f.verdict = 'bug'
      AND lower(coalesce(f.repository, 'none')) = lower(${repository})
    ORDER BY f.path, coalesce(f."flaggedLine", f."startLine"), f.serial LIMIT ${limit}`,
  );
  return { findings: rows.map(FINDING_COLUMNS.from), total: rows[0]?.total ?? 0 };
}

const voteTableRow = countedVote.omit({ changedAt: true, reason: true, line: true, skill: true });
export type VoteTableRow = z.output<typeof voteTableRow>;

/** The votes that count, in the order of their key. */
export const votesAfter = (projectId: number, after: VoteTableRow | undefined, limit: number) =>
  queryRows(
    voteTableRow,
    sql`
    SELECT v."findingId", v."reviewerId", v.verdict, voter.name, voter.account, voter."isExpert"
    FROM ${COUNTED_VOTES}
    WHERE v."projectId" = ${projectId}
      AND (v."findingId", v."reviewerId") > (${after?.findingId ?? ""}, ${after?.reviewerId ?? 0})
    ORDER BY v."findingId", v."reviewerId" LIMIT ${limit}`,
  );
