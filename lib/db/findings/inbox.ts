import { z } from "zod";
import { db } from "@/lib/db/engine/client";
import { execute, queryRow, queryRows, sql } from "@/lib/db/engine/sql";
import { InboxKind } from "@/lib/db/generated/client";
import { ACCOUNT_KIND, ACCOUNT_KINDS } from "@/lib/db/people/account-kind";
import { COUNTED_VOTES, IS_CURRENT } from "@/lib/db/votes/counted";
import { VERDICTS } from "@/lib/finding/verdict";
import { isRevealed } from "./filters";

/** Gives a comment exactly these items. Someone who already has one is not told again. */
export async function setCommentItems(
  { id: commentId, findingId }: { id: number; findingId: string },
  kinds: Map<number, InboxKind>,
): Promise<void> {
  await db().inboxItem.deleteMany({ where: { commentId, reviewerId: { notIn: [...kinds.keys()] } } });
  const kept = await db().inboxItem.findMany({ where: { commentId } });
  for (const { id, reviewerId, kind } of kept) {
    const wanted = kinds.get(reviewerId);
    if (wanted !== kind) await db().inboxItem.update({ where: { id }, data: { kind: wanted } });
  }
  const untold = [...kinds].filter(([reviewerId]) => !kept.some((item) => item.reviewerId === reviewerId));
  await db().inboxItem.createMany({
    data: untold.map(([reviewerId, kind]) => ({ reviewerId, kind, findingId, commentId })),
  });
}

/** The counted votes `v` of people who have an inbox, on the findings `f`. */
const votesOn = (findingIds: string[]) => sql`
  ${COUNTED_VOTES} JOIN "Finding" f ON f.id = v."findingId"
  WHERE f.id = ANY(${findingIds}::text[]) AND voter.account IN ('local', 'github')`;

/** Tells those who voted against the finding's ruling, in place of any earlier one. Lock the finding first. */
export async function renewRulingItems(findingId: string): Promise<void> {
  await db().inboxItem.deleteMany({ where: { findingId, kind: "ruling" } });
  await execute(sql`
    INSERT INTO "InboxItem" ("findingId", "reviewerId", kind)
    SELECT f.id, voter.id, 'ruling' FROM ${votesOn([findingId])} AND v.verdict <> f.ruling`);
}

/** Each expert in a dispute has one item for as long as it lasts. Lock the findings first. */
export async function followDisputes(findingIds: string[]): Promise<void> {
  if (findingIds.length === 0) return;
  await execute(sql`
    WITH parties AS (
      SELECT v."findingId", v."reviewerId" FROM ${votesOn(findingIds)} AND f.status = 'disputed' AND voter."isExpert"),
    told AS (
      SELECT id, "findingId", "reviewerId" FROM "InboxItem" WHERE "findingId" = ANY(${findingIds}::text[]) AND kind = 'dispute'),
    ended AS (
      DELETE FROM "InboxItem" WHERE id IN (SELECT id FROM told WHERE ("findingId", "reviewerId") NOT IN (TABLE parties)))
    INSERT INTO "InboxItem" ("findingId", "reviewerId", kind)
    SELECT "findingId", "reviewerId", 'dispute' FROM parties
    WHERE ("findingId", "reviewerId") NOT IN (SELECT "findingId", "reviewerId" FROM told)`);
}

/** Whose inbox it is, and the projects that they can read now. */
export type InboxReader = { reviewerId: number; projectIds: number[] };

const isRevealedTo = ({ reviewerId }: InboxReader) => isRevealed({ reviewerId, seesAll: false });

/**
 * The item `i`, on the finding `f`, is the reader's, and is still true. Only a mention shows while the finding's
 * results are withheld: that any other item exists would tell of them.
 */
const isShownTo = (reader: InboxReader) => sql`
  i."reviewerId" = ${reader.reviewerId} AND f."projectId" = ANY(${reader.projectIds}::int[]) AND f.admission = 'accepted'
  AND (i.kind = 'mention' OR ${isRevealedTo(reader)})
  AND (i.kind <> 'ruling' OR (f."ruledById" IS DISTINCT FROM i."reviewerId" AND EXISTS (
    SELECT FROM "Vote" v WHERE v."findingId" = f.id AND v."reviewerId" = i."reviewerId" AND ${IS_CURRENT} AND v.verdict <> f.ruling)))`;

const ITEMS = sql`"InboxItem" i JOIN "Finding" f ON f.id = i."findingId"`;

export async function countUnread(reader: InboxReader): Promise<number> {
  const unread = sql`SELECT count(*)::int FROM ${ITEMS} WHERE i."readAt" IS NULL AND ${isShownTo(reader)}`;
  return (await queryRow(z.object({ count: z.int() }), unread)).count;
}

const inboxRow = z.object({
  id: z.int(),
  kind: z.enum(InboxKind),
  createdAt: z.date(),
  isRead: z.boolean(),
  projectId: z.int(),
  findingId: z.string(),
  path: z.string().nullable(),
  startLine: z.int().nullable(),
  flaggedLine: z.int().nullable(),
  commentId: z.int().nullable(),
  /** Who wrote the comment or made the ruling. */
  person: z.object({ name: z.string(), account: z.enum(ACCOUNT_KINDS) }).nullable(),
  ruling: z.enum(VERDICTS).nullable(),
  /** The comment, or the ruling's reason. Null while it is withheld. */
  text: z.string().nullable(),
});

/** Newest first. */
export const findInboxItems = (reader: InboxReader, beforeId: number | undefined, take: number) =>
  queryRows(
    inboxRow,
    sql`
    SELECT i.id, i.kind, i."createdAt", i."readAt" IS NOT NULL AS "isRead", f."projectId", i."findingId",
      f.path, f."startLine", f."flaggedLine", i."commentId",
      (SELECT json_build_object('name', r.name, 'account', ${ACCOUNT_KIND}) FROM "Reviewer" r
        WHERE r.id = CASE i.kind WHEN 'ruling' THEN f."ruledById" ELSE c."authorId" END) AS person,
      CASE i.kind WHEN 'ruling' THEN f.ruling END AS ruling,
      CASE WHEN i.kind = 'ruling' THEN f."rulingReason" WHEN ${isRevealedTo(reader)} THEN c.body END AS text
    FROM ${ITEMS} LEFT JOIN "Comment" c ON c.id = i."commentId"
    WHERE ${isShownTo(reader)} AND (i.id < ${beforeId ?? null}::int) IS NOT FALSE ORDER BY i.id DESC LIMIT ${take}`,
  );

/** What came later, or is not shown yet, stays unread. */
export const markReadUpTo = (reader: InboxReader, lastId: number): Promise<void> =>
  execute(sql`
    UPDATE "InboxItem" i SET "readAt" = now() FROM "Finding" f
    WHERE f.id = i."findingId" AND i."readAt" IS NULL AND i.id <= ${lastId} AND ${isShownTo(reader)}`);

/** Those of some comments, or with null those about the finding's dispute or ruling. */
export async function markRead(
  about: { reviewerId: number; findingId: string },
  commentIds: number[] | null,
): Promise<void> {
  await db().inboxItem.updateMany({
    where: { ...about, commentId: commentIds && { in: commentIds }, readAt: null },
    data: { readAt: new Date() },
  });
}
