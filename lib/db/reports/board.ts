import { db } from "@/lib/db/engine/client";
import { type DescribedVote, IS_EXPERT } from "@/lib/db/findings/statuses";
import { Prisma } from "@/lib/db/generated/client";
import { ACCOUNT_KIND } from "@/lib/db/people/account-kind";

type BoardMember = Pick<DescribedVote, "name" | "account" | "isExpert"> & {
  id: number;
  isShown: boolean;
};

const IS_OFF_BOARD = Prisma.sql`(r."hidesFromBoard" OR r."isDeleted" OR p."isExcluded")`;

const members = (projectId: number, condition: Prisma.Sql) =>
  db().$queryRaw<BoardMember[]>`
    SELECT r.id, r.name, ${ACCOUNT_KIND} AS account, ${IS_EXPERT} AS "isExpert", NOT ${IS_OFF_BOARD} AS "isShown"
    FROM "Participant" p JOIN "Reviewer" r ON r.id = p."reviewerId" WHERE p."projectId" = ${projectId} AND ${condition}`;

export const findBoardMembers = (projectId: number, ids: number[]) =>
  members(projectId, Prisma.sql`r.id = ANY(${ids}::int[])`);

export const findOffBoard = (projectId: number) => members(projectId, IS_OFF_BOARD);
