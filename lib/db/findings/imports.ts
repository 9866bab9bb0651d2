import { insertRows, updateRows } from "@/lib/db/engine/bulk";
import { db } from "@/lib/db/engine/client";
import { connection } from "@/lib/db/engine/connection";
import { latestHolder, lockUntilCommit } from "@/lib/db/engine/leases";
import { execute, inSchema, raw, sql } from "@/lib/db/engine/sql";
import type { Prisma } from "@/lib/db/generated/client";
import { NO_RULING } from "./rulings";

export type NewFinding = Prisma.FindingCreateManyInput;
export type NewRevision = Prisma.RevisionCreateManyInput;

const importLock = (projectId: number) => `import:${projectId}`;

/** One import at a time writes to a project, until the transaction ends. */
export const lockImports = (projectId: number): Promise<void> => lockUntilCommit(importLock(projectId));

/** Changes each time that `lockImports` is called, as it is for each batch of an import. */
export const latestImport = (projectId: number): Promise<string | undefined> =>
  latestHolder(importLock(projectId));

const knownColumns = {
  id: true,
  sourceKey: true,
  admission: true,
  tracker: true,
  number: true,
  author: true,
  issueState: true,
  issueUpdatedAt: true,
  labels: true,
  verdictLabels: true,
  reactionCounts: true,
  fromPage: true,
  claims: true,
  series: true,
  repository: true,
  commit: true,
  path: true,
  revision: true,
  textKey: true,
  reportKey: true,
  codeKey: true,
  placeKey: true,
} as const;

export type KnownFinding = Prisma.FindingGetPayload<{ select: typeof knownColumns }>;

const findKnown = (where: Prisma.FindingWhereInput): Promise<KnownFinding[]> =>
  db().finding.findMany({ where, select: knownColumns });

export const findByNumbers = (projectId: number, numbers: number[]) =>
  findKnown({ projectId, number: { in: numbers } });

export async function findByKeys(
  projectId: number,
  sourceKeys: string[],
): Promise<Map<string, KnownFinding>> {
  if (sourceKeys.length === 0) return new Map();
  const found = await findKnown({ projectId, sourceKey: { in: sourceKeys }, admission: "accepted" });
  return new Map(found.map((known) => [known.sourceKey, known]));
}

/** Issues that were held when they claimed another finding, and have been accepted since. */
export const findAcceptedClaims = (projectId: number) =>
  db().finding.findMany({
    where: { projectId, admission: "accepted", claims: { not: null } },
    select: knownColumns,
    orderBy: { number: "asc" },
  });

/** Only for a finding that no reviewer has seen. */
export async function deleteFinding(id: string): Promise<void> {
  await db().finding.delete({ where: { id } });
}

export const findByPlaces = (projectId: number, placeKeys: string[]) =>
  findKnown({ projectId, placeKey: { in: placeKeys }, admission: "accepted" });

/** Saved pages that may still move to a lower-numbered issue: none of their votes is a reaction yet. */
export const findMovablePages = (projectId: number, placeKeys: string[]) =>
  findKnown({
    projectId,
    fromPage: true,
    placeKey: { in: placeKeys },
    votes: { none: { agreedAt: { not: null } } },
  });

export async function insertFindings(findings: NewFinding[], revisions: NewRevision[]): Promise<void> {
  await insertRows("Finding", findings);
  await insertRows("Revision", revisions);
}

export async function insertRevision(data: NewRevision): Promise<void> {
  await db().revision.create({ data });
}

/** Gives a finding's issue, with its present text, a new row, so that the old row can take another issue. */
export async function splitOffIssue(id: string, newId: string): Promise<void> {
  const {
    serial: _serial,
    auditDraw: _draw,
    reactionCounts,
    ...row
  } = await db().finding.findUniqueOrThrow({ where: { id } });
  const text = await db().revision.findUniqueOrThrow({
    where: { findingId_number: { findingId: id, number: row.revision } },
  });
  await db().finding.update({ where: { id }, data: { sourceKey: `moving:${id}` } });
  const unreviewed = {
    status: "unreviewed",
    verdict: null,
    confidence: null,
    voteCount: 0,
    priority: 0,
  } as const;
  const unjudged = { settledAt: null, standingRuleId: null, ...NO_RULING };
  await db().finding.create({
    data: {
      ...row,
      ...unreviewed,
      ...unjudged,
      id: newId,
      revision: 1,
      codeRevision: 1,
      sameCodeRevisions: [],
      codeChangedAt: null,
      fromPage: false,
      reactionCounts: reactionCounts ?? undefined,
    },
  });
  await insertRevision({ ...text, ...NO_RULING, findingId: newId, number: 1 });
}

const rulingIn = (prefix: string) =>
  raw(
    Object.keys(NO_RULING)
      .map((name) => `${prefix}"${name}"`)
      .join(", "),
  );

/** `sameCodeRevisions`: the earlier revisions to whose code the finding has returned. */
export type CodeChange = { id: string; sameCodeRevisions: number[] };

/**
 * Their present revision changed the code at `changedAt`: rulings are lifted, and votes wait to be confirmed. What was
 * decided about the very same code before holds again.
 */
export async function outdateJudgements(changes: CodeChange[], changedAt = new Date()): Promise<void> {
  const ids = changes.map(({ id }) => id);
  await updateRows("Finding", changes, ["id"]);
  await execute(sql`
    UPDATE "Revision" r SET (${rulingIn("")}) = (${rulingIn("f.")}) FROM "Finding" f
    WHERE f.id = ANY(${ids}::text[]) AND r."findingId" = f.id AND r.number = f.revision - 1`);
  await execute(sql`
    UPDATE "Finding" f SET "codeRevision" = revision, "codeChangedAt" = ${changedAt}, (${rulingIn("")}) = (
      SELECT ${rulingIn("r.")} FROM "Revision" r
      WHERE r."findingId" = f.id AND r.number = ANY(f."sameCodeRevisions") ORDER BY r.number DESC LIMIT 1)
    WHERE id = ANY(${ids}::text[])`);
  await execute(sql`
    UPDATE "Vote" v SET "isStale" = v.verdict IS DISTINCT FROM (
      SELECT e.verdict FROM "VoteEvent" e JOIN "Finding" f ON f.id = e."findingId"
      WHERE e."findingId" = v."findingId" AND e."reviewerId" = v."reviewerId" AND e.revision = ANY(f."sameCodeRevisions")
      ORDER BY e.id DESC LIMIT 1)
    WHERE v."findingId" = ANY(${ids}::text[]) AND v.verdict IS NOT NULL`);
}

/** Those whose text is an alert, in order. */
export const findAlertRevisions = (findingIds: string[]) =>
  db().revision.findMany({
    where: { findingId: { in: findingIds }, origin: { in: ["run", "export"] } },
    select: { findingId: true, number: true, origin: true, body: true },
    orderBy: { number: "asc" },
  });

export const updateRevisionBodies = (rows: Pick<NewRevision, "findingId" | "number" | "body">[]) =>
  updateRows("Revision", rows, ["findingId", "number"]);

export const findOutdatedParses = (parserVersion: number, take: number) =>
  db().finding.findMany({
    where: { parserVersion: { lt: parserVersion } },
    select: {
      ...knownColumns,
      project: { select: { trustedAuthors: true, hasGoPathsOnly: true } },
      revisions: { orderBy: { number: "desc" }, take: 1 },
    },
    take,
  });

/** Makes the planner's statistics true at once after a big import, without waiting for autovacuum. */
export async function analyzeFindings(): Promise<void> {
  // Plans made for a table that is known to be empty would go on scanning it as it fills.
  const tables = (await db().vote.findFirst()) ? '"Finding", "Vote"' : '"Finding"';
  await connection().pool.query(inSchema(`VACUUM ANALYZE ${tables}`));
}
