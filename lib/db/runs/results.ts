import { hash } from "node:crypto";
import { z } from "zod";
import { insertRows, updateRows } from "@/lib/db/engine/bulk";
import { db, transaction } from "@/lib/db/engine/client";
import { queryRows, sql } from "@/lib/db/engine/sql";
import { lockImports } from "@/lib/db/findings/imports";
import type { Prisma, Sighting } from "@/lib/db/generated/client";
import { fileNameOf } from "@/lib/finding/place";

export type { Sighting };

const seriesRow = z.object({ series: z.string(), repository: z.string().nullable(), findings: z.int() });

/** Those in which earlier runs of a tool left findings. */
export const listSeries = (projectId: number, tool: string) =>
  queryRows(
    seriesRow,
    sql`
    SELECT series, max(repository) AS repository, count(*)::int AS findings FROM "Finding"
    WHERE "projectId" = ${projectId} AND tool = ${tool} AND series IS NOT NULL AND admission = 'accepted'
    GROUP BY series ORDER BY min(serial)`,
  );

export type Series = { projectId: number; tool: string; series: string };

const idRow = z.object({ id: z.string() });

/** One of `of` parts of a series. Files of one name are in one part, whatever their folders. */
export type Shard = { index: number; of: number };

/** It agrees with the query below. */
export const shardOf = (path: string | null, of: number): number =>
  hash("sha256", fileNameOf(path ?? ""), "buffer").readUInt8() % of;

/** Oldest first. */
export async function listResultIds(
  { projectId, tool, series }: Series,
  { index, of }: Shard,
  limit: number | null,
) {
  const fileName = sql`regexp_replace(coalesce(path, ''), '^.*/', '')`;
  const query = sql`
    SELECT id FROM "Finding"
    WHERE "projectId" = ${projectId} AND tool = ${tool} AND series = ${series} AND admission = 'accepted'
      AND get_byte(sha256(convert_to(${fileName}, 'UTF8')), 0) % ${of} = ${index}
    ORDER BY serial LIMIT ${limit}`;
  return (await queryRows(idRow, query)).map(({ id }) => id);
}

/** Each with its sighting on the branch, if it has one. */
export const findResults = (ids: string[], branch: string | null) =>
  db().finding.findMany({
    where: { id: { in: ids } },
    omit: { ruleHelp: true, ruleHelpMarkdown: true },
    include: { sightings: { where: { branch: branch ?? "" } } },
    orderBy: { serial: "asc" },
  });

export type StoredResult = Awaited<ReturnType<typeof findResults>>[number];

export const findRuleHelp = (ids: string[]) =>
  db().finding.findMany({
    where: { id: { in: ids } },
    select: { id: true, ruleHelp: true, ruleHelpMarkdown: true },
  });

/** For when a run names the repository of a series that had none. */
export const renameSeries = (from: Series, data: { series: string; repository: string | null }) =>
  transaction(async () => {
    await lockImports(from.projectId);
    await db().finding.updateMany({ where: from, data });
    await db().run.updateMany({ where: from, data });
  });

export const saveSightings = (sightings: Sighting[]): Promise<void> =>
  insertRows("Sighting", sightings, ["findingId", "branch"]);

export async function deleteSightings(findingIds: string[], branch: string): Promise<void> {
  if (findingIds.length > 0)
    await db().sighting.deleteMany({ where: { findingId: { in: findingIds }, branch } });
}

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
