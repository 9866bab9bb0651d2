import { z } from "zod";
import type { Consensus } from "@/lib/consensus/status";
import { updateRows } from "@/lib/db/engine/bulk";
import { db } from "@/lib/db/engine/client";
import { isAmong, prepared, queryRows, sql } from "@/lib/db/engine/sql";
import { STATUSES } from "@/lib/finding/status";
import { VERDICTS } from "@/lib/finding/verdict";

export const IS_SETTLED = sql`f.status IN ('crowd', 'expert')`;

/** `isExpertsStatus` for the finding `f`. */
export const HAS_EXPERTS_WORD = sql`f.status IN ('expert', 'disputed')`;

/** What is stored on a finding from its votes. */
export type DerivedStatus = Consensus & { voteCount: number; priority: number; settledAt: Date | null };

type StatusChange = DerivedStatus & { id: string; voteVersion: number };

const lockedFinding = z.object({
  id: z.string(),
  revision: z.int(),
  codeRevision: z.int(),
  sameCodeRevisions: z.array(z.int()),
  codeChangedAt: z.date().nullable(),
  status: z.enum(STATUSES),
  ruling: z.enum(VERDICTS).nullable(),
  standingRuleId: z.int().nullable(),
  voteVersion: z.int(),
  settledAt: z.date().nullable(),
});
export type LockedFinding = z.output<typeof lockedFinding>;

/** Changes to one finding's votes take turns, so that each derives its status from all of them. */
export const lockFindings = (ids: string[]): Promise<LockedFinding[]> =>
  queryRows(
    lockedFinding,
    prepared(sql`
    SELECT id, revision, "codeRevision", "sameCodeRevisions", "codeChangedAt", status, ruling, "standingRuleId",
      "voteVersion", "settledAt"
    FROM "Finding" WHERE id ${isAmong(ids)} ORDER BY id FOR NO KEY UPDATE`),
  );

export const saveStatuses = (changes: StatusChange[]): Promise<void> =>
  updateRows("Finding", changes, ["id"]);

/** Leaves alone a finding whose votes have changed since `voteVersion`: that change wrote a newer status. */
export const saveStatusesIfCurrent = (changes: StatusChange[]): Promise<void> =>
  updateRows("Finding", changes, ["id", "voteVersion"]);

/** Goes up with every change to a vote or a ruling in the project. */
export const countVoteChanges = async (projectId: number): Promise<number> =>
  (await db().finding.aggregate({ where: { projectId }, _sum: { voteVersion: true } }))._sum.voteVersion ?? 0;
