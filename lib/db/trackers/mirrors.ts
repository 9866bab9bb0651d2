import { z } from "zod";
import { insertRows } from "@/lib/db/engine/bulk";
import { db } from "@/lib/db/engine/client";
import { countIf, empty, queryRows, sql } from "@/lib/db/engine/sql";
import { HAS_EXPERTS_WORD } from "@/lib/db/findings/statuses";
import type { Mirror } from "@/lib/db/generated/client";
import { COUNTED_VOTES } from "@/lib/db/votes/counted";
import { STATUSES } from "@/lib/finding/status";
import { VERDICTS } from "@/lib/finding/verdict";

export type MirrorState = Omit<Mirror, "findingId">;

const mirroredIssue = z.object({
  id: z.string(),
  number: z.int(),
  labels: z.array(z.string()),
  isOpen: z.boolean(),
  status: z.enum(STATUSES),
  verdict: z.enum(VERDICTS).nullable(),
  confidence: z.number().nullable(),
  voteVersion: z.int(),
  expertVotes: z.int(),
  /** Experts whose vote is the finding's verdict. */
  agreeingExperts: z.int(),
  approvedKey: z.string().nullable(),
  approvedSteps: z.array(z.string()),
  seenVoteVersion: z.int(),
  ownsExpertLabel: z.boolean(),
  closedHere: z.boolean(),
  ownReopenings: z.int(),
  personReopened: z.boolean(),
  hasCommented: z.boolean(),
}) satisfies z.ZodType<MirrorState>;
export type MirroredIssue = z.output<typeof mirroredIssue>;

export const findMirroredIssues = (projectId: number, findingId?: string) =>
  queryRows(
    mirroredIssue,
    sql`
    SELECT f.id, f.number, f.labels || f."verdictLabels" AS labels, f."issueState" = 'open' AS "isOpen",
      f.status, f.verdict, f.confidence, f."voteVersion", experts."expertVotes", experts."agreeingExperts",
      m."approvedKey", coalesce(m."approvedSteps", '{}') AS "approvedSteps",
      coalesce(m."seenVoteVersion", 0) AS "seenVoteVersion",
      coalesce(m."ownsExpertLabel", false) AS "ownsExpertLabel", coalesce(m."closedHere", false) AS "closedHere",
      coalesce(m."ownReopenings", 0) AS "ownReopenings", coalesce(m."personReopened", false) AS "personReopened",
      coalesce(m."hasCommented", false) AS "hasCommented"
    FROM "Finding" f
    JOIN "Tracker" t ON t."projectId" = f."projectId" AND t.name = f.tracker
    LEFT JOIN "Mirror" m ON m."findingId" = f.id
    CROSS JOIN LATERAL (
      SELECT count(*)::int AS "expertVotes", ${countIf(sql`v.verdict = f.verdict`)} AS "agreeingExperts"
      FROM ${COUNTED_VOTES}
      WHERE ${HAS_EXPERTS_WORD} AND v."findingId" = f.id AND voter."isExpert"
    ) experts
    WHERE f."projectId" = ${projectId} AND f.admission = 'accepted' AND f."issueState" IN ('open', 'closed')
      ${findingId === undefined ? empty : sql`AND f.id = ${findingId}`}
    ORDER BY f.number`,
  );

export type Approval = Pick<Mirror, "seenVoteVersion" | "approvedKey" | "approvedSteps">;

export const saveApprovals = (rows: (Approval & { findingId: string })[]): Promise<void> =>
  insertRows("Mirror", rows, ["findingId"]);

export async function updateMirror(findingId: string, changes: Partial<MirrorState>): Promise<void> {
  await db().mirror.upsert({ where: { findingId }, create: { findingId, ...changes }, update: changes });
}

export async function deleteMirror(findingId: string): Promise<void> {
  await db().mirror.deleteMany({ where: { findingId } });
}
