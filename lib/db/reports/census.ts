// Reads a whole project for its consensus, report and leaderboard: in pages, so that other queries get their turn.
import { z } from "zod";
import type { ReviewerRecord } from "@/lib/consensus/model";
import { empty, queryRows, type Sql, sql } from "@/lib/db/engine/sql";
import { HAS_RULE, SEVERITY_BAND } from "@/lib/db/findings/filters";
import { inScope, type Scope, wouldBeInScope } from "@/lib/db/findings/scope";
import { IS_SETTLED } from "@/lib/db/findings/statuses";
import { COUNTED_OR_WITHDRAWN_VOTES, storedSkill, VOTERS } from "@/lib/db/votes/counted";
import { STATUSES } from "@/lib/finding/status";
import { VERDICTS, type Verdict } from "@/lib/finding/verdict";

const PAGE_SIZE = 2_000;

const verdict = z.enum(VERDICTS);
const text = z.string().nullable();
/** Since 1970. */
const milliseconds = z.number();

export type CensusVote = {
  /** The reviewer's id as text, which is how the engine names them. */
  reviewer: string;
  isExpert: boolean;
  /** Null once withdrawn. */
  verdict: Verdict | null;
  firstVerdict: Verdict;
  firstWasBlind: boolean;
  firstWasOpen: boolean;
  castAt: number;
  changedAt: number;
};

const censusFinding = z.object({
  id: z.string(),
  serial: z.int(),
  sourceKey: z.string(),
  inScope: z.boolean(),
  /** A standing rule covers it, even if experts have outranked that. */
  hasRule: z.boolean(),
  tool: z.string(),
  kind: text,
  namesVariable: z.boolean(),
  level: text,
  severity: text,
  /** Null when there are none. */
  cwes: z.array(z.string()).nullable(),
  repository: text,
  copyKey: text,
  status: z.enum(STATUSES),
  verdict: verdict.nullable(),
  confidence: z.number().nullable(),
  ruling: verdict.nullable(),
  voteCount: z.int(),
  voteVersion: z.int(),
  settledAt: milliseconds.nullable(),
  codeChangedAt: milliseconds.nullable(),
  firstSeenAt: milliseconds,
  /** Null unless it would otherwise be in scope. */
  fixedAt: milliseconds.nullable(),
  /** Only of a settled finding, and only once it has been made. `none`: it is not about a Go loop. */
  reading: z.enum(["bug", "mitigated", "unsure", "none"]).nullable(),
});
export type CensusFinding = z.output<typeof censusFinding> & {
  /** Those that count, and those that were withdrawn. */
  votes: CensusVote[];
};

export type Census = CensusFinding[];

/** As `isMeasured` in SQL. */
export const measuredOf = (census: Census): Census =>
  census.filter(({ inScope, fixedAt }) => inScope || fixedAt !== null);

const millisecondsOf = (time: Sql) => sql`round(date_part('epoch', ${time}) * 1000)`;

/** `onlyVoted` leaves out the findings that have never had a vote or a ruling, and `votedBy` those with none of theirs. */
export async function takeCensus(
  project: Scope,
  { onlyVoted = false, votedBy }: { onlyVoted?: boolean; votedBy?: number } = {},
): Promise<Census> {
  const wanted = sql`${onlyVoted ? sql`AND f."voteVersion" > 0` : empty}
    ${votedBy ? sql`AND f.id IN (SELECT "findingId" FROM "Vote" WHERE "reviewerId" = ${votedBy})` : empty}`;
  const census: Census = [];
  for (let isLast = false; !isLast; ) {
    // Findings come first, so a vote that arrives in between outdates the `voteVersion` that was read.
    const findings = await readFindings(project, census.at(-1)?.sourceKey ?? "", wanted);
    const votes = await readVotes(findings.map(({ id }) => id));
    // `votes` comes first: with a field added after the rest, V8 can take seven times the memory for each row.
    for (const finding of findings) census.push({ votes: votes.get(finding.id) ?? [], ...finding });
    isLast = findings.length < PAGE_SIZE;
  }
  return census;
}

const readFindings = (project: Scope, afterKey: string, wanted: Sql) =>
  queryRows(
    censusFinding,
    sql`
    SELECT f.id, f.serial, f."sourceKey", (${inScope(project)}) AS "inScope", ${HAS_RULE} AS "hasRule",
      f.tool, f.kind, f.level,
      ${SEVERITY_BAND} AS severity, nullif(f.cwes, '{}') AS cwes, f.repository, f."copyKey", f.status, f.verdict,
      f.variable IS NOT NULL AS "namesVariable", f.confidence, f.ruling, f."voteCount", f."voteVersion",
      ${millisecondsOf(sql`f."settledAt"`)} AS "settledAt", ${millisecondsOf(sql`f."codeChangedAt"`)} AS "codeChangedAt",
      ${millisecondsOf(sql`f."createdAt"`)} AS "firstSeenAt",
      CASE WHEN ${wouldBeInScope(project)} THEN ${millisecondsOf(sql`f."fixedAt"`)} END AS "fixedAt",
      CASE WHEN ${IS_SETTLED} THEN (SELECT suggestion FROM "Analysis" WHERE "findingId" = f.id) END AS reading
    FROM "Finding" f
    WHERE f."projectId" = ${project.id} AND f."sourceKey" > ${afterKey} ${wanted}
    ORDER BY f."sourceKey" LIMIT ${PAGE_SIZE}`,
  );

const voteRow = z.object({
  findingId: z.string(),
  reviewerId: z.int(),
  isExpert: z.boolean(),
  verdict: verdict.nullable(),
  firstVerdict: verdict,
  firstWasBlind: z.boolean(),
  firstWasOpen: z.boolean(),
  castAt: milliseconds,
  changedAt: milliseconds,
});

/** The constant stands in for the driver's copy of the text, of which there would be millions. */
const shared = (given: Verdict): Verdict => VERDICTS[VERDICTS.indexOf(given)] ?? given;

async function readVotes(findingIds: string[]): Promise<Map<string, CensusVote[]>> {
  const rows = await queryRows(
    voteRow,
    sql`
    SELECT v."findingId", v."reviewerId", voter."isExpert", v.verdict, v."firstWasBlind", v."firstWasOpen",
      coalesce(v."firstVerdict", v.verdict) AS "firstVerdict",
      ${millisecondsOf(sql`coalesce(v."firstAt", v."changedAt")`)} AS "castAt",
      ${millisecondsOf(sql`v."changedAt"`)} AS "changedAt"
    FROM ${COUNTED_OR_WITHDRAWN_VOTES}
    WHERE v."findingId" = ANY(${findingIds}::text[]) AND coalesce(v."firstVerdict", v.verdict) IS NOT NULL`,
  );
  const votes = new Map(findingIds.map((id) => [id, [] as CensusVote[]]));
  for (const row of rows) {
    votes.get(row.findingId)?.push({
      reviewer: String(row.reviewerId),
      isExpert: row.isExpert,
      verdict: row.verdict && shared(row.verdict),
      firstVerdict: shared(row.firstVerdict),
      firstWasBlind: row.firstWasBlind,
      firstWasOpen: row.firstWasOpen,
      castAt: row.castAt,
      changedAt: row.changedAt,
    });
  }
  return votes;
}

export const countedVotesOf = ({ votes }: CensusFinding) =>
  votes.filter((vote): vote is CensusVote & { verdict: Verdict } => vote.verdict !== null);

/** The records of those whose votes count, as last learned. */
export async function findSkills(projectId: number): Promise<ReviewerRecord[]> {
  const voters = await queryRows(
    z.object({ skill: storedSkill }),
    sql`SELECT skill FROM ${VOTERS} WHERE "projectId" = ${projectId} AND counts`,
  );
  return voters.flatMap(({ skill }) => skill ?? []);
}
