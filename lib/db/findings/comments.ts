import { db } from "@/lib/db/engine/client";
import { execute, sql } from "@/lib/db/engine/sql";
import type { Comment, Prisma } from "@/lib/db/generated/client";

const include = { author: true } as const;

export type CommentRow = Prisma.CommentGetPayload<{ include: typeof include }>;

/** Oldest first. */
export const listComments = (findingId: string): Promise<CommentRow[]> =>
  db().comment.findMany({ where: { findingId }, include, orderBy: { id: "asc" } });

export const countComments = (findingId: string): Promise<number> =>
  db().comment.count({ where: { findingId } });

export const findComment = (findingId: string, where: { id: number } | { key: string }) =>
  db().comment.findFirst({ where: { findingId, ...where }, include });

export const insertComment = (data: Prisma.CommentCreateManyInput): Promise<CommentRow> =>
  db().comment.create({ data, include });

export const updateComment = (id: number, data: Partial<Comment>): Promise<CommentRow> =>
  db().comment.update({ where: { id }, data, include });

export async function deleteComment(id: number): Promise<void> {
  await db().comment.delete({ where: { id } });
}

/** Those who had written in the thread before this comment. */
export async function findEarlierAuthorIds({ findingId, id }: Comment): Promise<number[]> {
  const authors = await db().comment.groupBy({ by: "authorId", where: { findingId, id: { lt: id } } });
  return authors.map(({ authorId }) => authorId);
}

const IS_PERSON = { isDeleted: false, isModel: false, isSimulated: false };

const isMemberOf = (projectId: number): Prisma.ReviewerWhereInput => ({
  OR: [{ isOwner: true }, { participants: { some: { projectId, role: { not: null } } } }],
});

type Place = { id: number; isPublic: boolean };

const findPeople = (where: Prisma.ReviewerWhereInput) =>
  db().reviewer.findMany({
    where: { ...IS_PERSON, ...where },
    select: { id: true, name: true },
    orderBy: { name: "asc" },
  });

/** The members. Anyone can read a public project, so there it is also whoever has voted or commented in it. */
export function findMentionable({ id: projectId, isPublic }: Place) {
  const tookPart = [
    { participants: { some: { projectId } } },
    { comments: { some: { finding: { projectId } } } },
  ];
  return findPeople({ OR: [isMemberOf(projectId), ...(isPublic ? tookPart : [])] });
}

/** The few of them whose names a thread offers. A public project does not show a stranger who its members are. */
export function findSuggested({ id: projectId, isPublic }: Place, findingId: string) {
  if (!isPublic) return findPeople(isMemberOf(projectId));
  const votes = { some: { findingId, verdict: { not: null } } };
  return findPeople({ OR: [{ votes }, { comments: { some: { findingId } } }] });
}

/** Their code has moved `by` some lines within its file, so the comments on that code follow it. */
export async function moveCommentLines(moves: { id: string; by: number }[]): Promise<void> {
  if (moves.length === 0) return;
  await execute(sql`
    UPDATE "Comment" c SET line = greatest(1, least(c.line::bigint + moved.by, 2147483647))
    FROM json_to_recordset(${JSON.stringify(moves)}::json) AS moved(id text, by int) JOIN "Finding" f USING (id)
    WHERE c."findingId" = f.id AND c.line IS NOT NULL
      AND (c.revision >= f."codeRevision" OR c.revision = ANY(f."sameCodeRevisions"))`);
}
