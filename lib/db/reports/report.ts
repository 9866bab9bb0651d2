import { db } from "@/lib/db/engine/client";
import { inScope, type Scope } from "@/lib/db/findings/audit";
import { OFTEN_CANNOT_TELL } from "@/lib/db/findings/filters";
import type { FindingRow } from "@/lib/db/findings/findings";
import { type DescribedVote, IS_EXPERT, VOTES_OF_PARTICIPANTS } from "@/lib/db/findings/statuses";
import { ACCOUNT_KIND } from "@/lib/db/people/account-kind";

export const findFindings = (ids: string[]): Promise<FindingRow[]> =>
  db().finding.findMany({ where: { id: { in: ids } }, orderBy: { serial: "asc" } });

export const countLeftOut = async (project: Scope, inScopeCount: number): Promise<number> =>
  (await db().finding.count({ where: { projectId: project.id, admission: "accepted" } })) - inScopeCount;

export const findOftenCannotTell = (project: Scope) =>
  db().$queryRaw<Pick<FindingRow, "status">[]>`
    SELECT f.status FROM "Finding" f WHERE ${inScope(project)} AND ${OFTEN_CANNOT_TELL}`;

/** `none` stands for the findings that name no repository. */
export const findConfirmedBugs = (project: Scope, repository: string, limit: number) =>
  db().$queryRaw<(FindingRow & { total: number })[]>`
    SELECT f.*, (count(*) OVER ())::int AS total FROM "Finding" f
    WHERE ${inScope(project)} AND f.status IN ('crowd', 'expert') AND f.verdict = 'bug'
      AND lower(coalesce(f.repository, 'none')) = lower(${repository})
    ORDER BY f.path, f."startLine", f.serial LIMIT ${limit}`;

export type VoteTableRow = Pick<
  DescribedVote,
  "findingId" | "reviewerId" | "name" | "account" | "verdict" | "isExpert"
>;

/** The votes that count, in the order of their key. */
export const votesAfter = (projectId: number, after: VoteTableRow | undefined, limit: number) =>
  db().$queryRaw<VoteTableRow[]>`
    SELECT v."findingId", v."reviewerId", r.name, ${ACCOUNT_KIND} AS account, v.verdict, ${IS_EXPERT} AS "isExpert"
    FROM ${VOTES_OF_PARTICIPANTS}
    WHERE v."projectId" = ${projectId} AND v.verdict IS NOT NULL
      AND (v."findingId", v."reviewerId") > (${after?.findingId ?? ""}, ${after?.reviewerId ?? 0})
    ORDER BY v."findingId", v."reviewerId" LIMIT ${limit}`;
