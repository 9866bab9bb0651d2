// What a project knows of its analyzers' rules, apart from their findings.
import { z } from "zod";
import { insertRows } from "@/lib/db/engine/bulk";
import { db } from "@/lib/db/engine/client";
import { prepared, queryRows, sql } from "@/lib/db/engine/sql";

/** An empty tool and kind stand for the whole project. */
export type RuleKey = { tool: string; kind: string };

/** An index cannot hold a much longer key. */
export const canBeStored = ({ tool, kind }: RuleKey): boolean => Buffer.byteLength(tool + kind) <= 2000;

export const saveRuleTitles = (projectId: number, tool: string, titles: Map<string, string>): Promise<void> =>
  insertRows(
    "RuleTitle",
    Array.from(titles, ([kind, title]) => ({ projectId, tool: tool.toLowerCase(), kind, title })).filter(
      canBeStored,
    ),
    ["projectId", "tool", "kind"],
  );

/** Returns the function that gives a rule's title. */
export async function ruleTitler(projectId: number) {
  const keyOf = ({ tool, kind }: { tool: string; kind: string | null }) =>
    JSON.stringify([tool.toLowerCase(), kind]);
  const stored = await db().ruleTitle.findMany({ where: { projectId } });
  const titles = new Map(stored.map((row) => [keyOf(row), row.title]));
  return (rule: Parameters<typeof keyOf>[0]): string | null => titles.get(keyOf(rule)) ?? null;
}

/** Those that have a finding, by tool and id. */
export const listRules = (projectId: number) =>
  queryRows(
    z.object({ tool: z.string(), kind: z.string() }),
    sql`
    SELECT min(tool) AS tool, kind FROM "Finding"
    WHERE "projectId" = ${projectId} AND admission = 'accepted' AND kind IS NOT NULL GROUP BY lower(tool), kind ORDER BY 1, 2`,
  );

export const listGuidelines = (projectId: number) => db().guideline.findMany({ where: { projectId } });

/** The rule's, and then the project's. Fast path: every finding's page asks. */
export const findGuidelines = (projectId: number, { tool, kind }: { tool: string; kind: string | null }) =>
  queryRows(
    z.object({ isOfRule: z.boolean(), markdown: z.string() }),
    prepared(sql`
    SELECT tool <> '' AS "isOfRule", markdown FROM "Guideline"
    WHERE "projectId" = ${projectId} AND (tool = '' OR (tool = ${tool.toLowerCase()} AND kind = ${kind})) ORDER BY 1 DESC`),
  );

/** An empty text removes it. */
export async function saveGuideline(
  projectId: number,
  { tool, kind }: RuleKey,
  markdown: string,
): Promise<void> {
  const key = { projectId, tool: tool.toLowerCase(), kind };
  if (markdown === "") await db().guideline.deleteMany({ where: key });
  else await insertRows("Guideline", [{ ...key, markdown }], ["projectId", "tool", "kind"]);
}
