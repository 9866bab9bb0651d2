import { updateRows } from "@/lib/db/engine/bulk";
import { db, transaction } from "@/lib/db/engine/client";
import { lockImports } from "@/lib/db/findings/imports";
import type { Prisma } from "@/lib/db/generated/client";

/** The findings that earlier runs of a tool left in a project. */
export const findEarlierResults = (projectId: number, tool: string) =>
  db().finding.findMany({
    where: { projectId, tool, series: { not: null }, admission: "accepted" },
    omit: { ruleHelp: true, ruleHelpMarkdown: true },
    orderBy: { serial: "asc" },
  });

export type EarlierResult = Awaited<ReturnType<typeof findEarlierResults>>[number];

/** Every row has the same columns. */
export const updateFindings = (
  projectId: number,
  rows: ({ id: string } & Partial<Prisma.FindingCreateManyInput>)[],
) =>
  transaction(async () => {
    await lockImports(projectId);
    await updateRows("Finding", rows, ["id"]);
  });

/** Findings with a place in a Go file. With `repository`, only those that are in it or name none. */
export const findGoFindings = (projectId: number, repository?: string) =>
  db().finding.findMany({
    where: {
      projectId,
      path: { endsWith: ".go" },
      startLine: { not: null },
      ...(repository && {
        OR: [{ repository: null }, { repository: { equals: repository, mode: "insensitive" } }],
      }),
    },
    select: {
      id: true,
      projectId: true,
      repository: true,
      commit: true,
      path: true,
      localSource: true,
      isUncommitted: true,
      startLine: true,
      endLine: true,
      flaggedLine: true,
      flaggedEndLine: true,
    },
  });
