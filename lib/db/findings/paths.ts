import { z } from "zod";
import { countIf, execute, queryRows, sql } from "@/lib/db/engine/sql";
import { inScope, type Scope } from "./scope";

const pathCount = z.object({ path: z.string(), inScope: z.int() });

/** Each path that findings have outside Go code, with how many of them are in scope. */
export const countByPathBesidesGo = (project: Scope) =>
  queryRows(
    pathCount,
    sql`
    SELECT f.path, ${countIf(inScope(project))} AS "inScope" FROM "Finding" f
    WHERE f."projectId" = ${project.id} AND f.path NOT LIKE '%.go' GROUP BY f.path`,
  );

export const markPaths = (
  projectId: number,
  paths: { path: string; isTest: boolean; isVendored: boolean }[],
) =>
  execute(sql`
    UPDATE "Finding" f SET "isTest" = given."isTest", "isVendored" = given."isVendored"
    FROM json_to_recordset(${JSON.stringify(paths)}::json) AS given (path text, "isTest" boolean, "isVendored" boolean)
    WHERE f."projectId" = ${projectId} AND f.path = given.path`);
