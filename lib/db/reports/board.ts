import { z } from "zod";
import { queryRows, type Sql, sql } from "@/lib/db/engine/sql";
import { VOTERS, voterRow } from "@/lib/db/votes/counted";

const boardMember = voterRow.extend({ id: z.int(), isShown: z.boolean() });

const IS_SHOWN = sql`(counts AND NOT "hidesFromBoard" AND account <> 'deleted')`;

const members = (projectId: number, condition: Sql) =>
  queryRows(
    boardMember,
    sql`
    SELECT id, name, account, "isExpert", ${IS_SHOWN} AS "isShown"
    FROM ${VOTERS} WHERE "projectId" = ${projectId} AND ${condition}`,
  );

export const findBoardMembers = (projectId: number, ids: number[]) =>
  members(projectId, sql`id = ANY(${ids}::int[])`);

export const findOffBoard = (projectId: number) => members(projectId, sql`NOT ${IS_SHOWN}`);
