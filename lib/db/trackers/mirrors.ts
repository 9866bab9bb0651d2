import type { Consensus } from "@/lib/consensus/status";
import { insertRows } from "@/lib/db/engine/bulk";
import { db } from "@/lib/db/engine/client";
import { IS_EXPERT, VOTES_OF_PARTICIPANTS } from "@/lib/db/findings/statuses";
import { type Mirror, Prisma } from "@/lib/db/generated/client";

export type MirrorState = Omit<Mirror, "findingId">;

export type MirroredIssue = Consensus &
  MirrorState & {
    id: string;
    number: number;
    labels: string[];
    isOpen: boolean;
    voteVersion: number;
    expertVotes: number;
    /** Experts whose vote is the finding's verdict. */
    agreeingExperts: number;
  };

export const findMirroredIssues = (projectId: number, findingId?: string) =>
  db().$queryRaw<MirroredIssue[]>`
    SELECT f.id, f.number, f.labels || f."verdictLabels" AS labels, f."issueState" = 'open' AS "isOpen",
      f.status, f.verdict, f.confidence, f."voteVersion", experts."expertVotes", experts."agreeingExperts",
      m."approvedKey", coalesce(m."seenVoteVersion", 0) AS "seenVoteVersion",
      coalesce(m."ownsExpertLabel", false) AS "ownsExpertLabel", coalesce(m."closedHere", false) AS "closedHere",
      coalesce(m."ownReopenings", 0) AS "ownReopenings", coalesce(m."personReopened", false) AS "personReopened",
      coalesce(m."hasCommented", false) AS "hasCommented"
    FROM "Finding" f
    JOIN "Tracker" t ON t."projectId" = f."projectId" AND t.name = f.tracker
    LEFT JOIN "Mirror" m ON m."findingId" = f.id
    CROSS JOIN LATERAL (
      SELECT count(*)::int AS "expertVotes", (count(*) FILTER (WHERE v.verdict = f.verdict))::int AS "agreeingExperts"
      FROM ${VOTES_OF_PARTICIPANTS}
      WHERE f.status IN ('expert', 'disputed') AND v."findingId" = f.id AND v.verdict IS NOT NULL AND ${IS_EXPERT}
    ) experts
    WHERE f."projectId" = ${projectId} AND f.admission = 'accepted' AND f."issueState" IN ('open', 'closed')
      ${findingId === undefined ? Prisma.empty : Prisma.sql`AND f.id = ${findingId}`}
    ORDER BY f.number`;

export const saveApprovals = (
  rows: Pick<Mirror, "findingId" | "seenVoteVersion" | "approvedKey">[],
): Promise<void> => insertRows("Mirror", rows, ["findingId"]);

export async function updateMirror(findingId: string, changes: Partial<MirrorState>): Promise<void> {
  await db().mirror.upsert({ where: { findingId }, create: { findingId, ...changes }, update: changes });
}
