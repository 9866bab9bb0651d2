// Reads a whole project for its consensus, report and leaderboard: in pages, so that other queries get their turn.
import { z } from "zod";
import type { ReviewerRecord } from "@/lib/consensus/model";
import { empty, queryRow, queryRows, type Sql, sql } from "@/lib/db/engine/sql";
import { inScope, type Scope } from "@/lib/db/findings/audit";
import { SEVERITY_BAND } from "@/lib/db/findings/filters";
import { IS_SETTLED } from "@/lib/db/findings/statuses";
import { COUNTED_OR_WITHDRAWN_VOTES, storedSkill, VOTERS } from "@/lib/db/votes/counted";
import { STATUSES } from "@/lib/finding/status";
import { VERDICTS, type Verdict } from "@/lib/finding/verdict";

const PAGE_SIZE = 2_000;

const verdict = z.enum(VERDICTS);
const text = z.string().nullable();
/** Since 1970. */
const milliseconds = z.number();

const censusVote = z.object({
  /** The reviewer's id as text, which is how the engine names them. */
  reviewer: z.string(),
  isExpert: z.boolean(),
  /** Null once withdrawn. */
  verdict: verdict.nullable(),
  firstVerdict: verdict,
  firstWasBlind: z.boolean(),
  castAt: milliseconds,
  changedAt: milliseconds,
});
export type CensusVote = z.output<typeof censusVote>;

const censusFinding = z.object({
  id: z.string(),
  inScope: z.boolean(),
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
  /** Only of a settled finding, and only once it has been made. `none`: it is not about a Go loop. */
  reading: z.enum(["bug", "mitigated", "unsure", "none"]).nullable(),
  /** Those that count, and those that were withdrawn. */
  votes: z.array(censusVote),
});
export type CensusFinding = z.output<typeof censusFinding>;

export type Census = CensusFinding[];

const page = z.object({
  last: text,
  findings: z
    .string()
    .transform((json) => JSON.parse(json))
    .pipe(z.array(censusFinding)),
});

const millisecondsOf = (time: Sql) => sql`round(date_part('epoch', ${time}) * 1000)::bigint`;

const VOTES = sql`(
  SELECT coalesce(json_agg(vote), '[]') FROM (
    SELECT voter.id::text AS reviewer, voter."isExpert", v.verdict, coalesce(v."firstVerdict", v.verdict) AS "firstVerdict",
      v."firstWasBlind", ${millisecondsOf(sql`coalesce(v."firstAt", v."changedAt")`)} AS "castAt",
      ${millisecondsOf(sql`v."changedAt"`)} AS "changedAt"
    FROM ${COUNTED_OR_WITHDRAWN_VOTES} WHERE v."findingId" = f.id
  ) vote WHERE "firstVerdict" IS NOT NULL)`;

/** With `onlyVoted`, it leaves out the findings that have never had a vote or a ruling. */
export async function takeCensus(project: Scope, { onlyVoted = false } = {}): Promise<Census> {
  const findings: CensusFinding[] = [];
  for (let after: string | null = ""; after !== null; ) {
    // One JSON text is much faster to read than a cell for each value.
    const read: z.output<typeof page> = await queryRow(
      page,
      sql`
      SELECT max("sourceKey") AS last, coalesce(json_agg(finding), '[]')::text AS findings FROM (
        SELECT f.id, f."sourceKey", (${inScope(project)}) AS "inScope", f.tool, f.kind, f.level,
          ${SEVERITY_BAND} AS severity, nullif(f.cwes, '{}') AS cwes, f.repository, f."copyKey", f.status, f.verdict,
          f.variable IS NOT NULL AS "namesVariable", f.confidence, f.ruling, f."voteCount", f."voteVersion",
          ${millisecondsOf(sql`f."settledAt"`)} AS "settledAt",
          CASE WHEN ${IS_SETTLED} THEN (SELECT suggestion FROM "Analysis" WHERE "findingId" = f.id) END AS reading,
          ${VOTES} AS votes
        FROM "Finding" f
        WHERE f."projectId" = ${project.id} AND f."sourceKey" > ${after} ${onlyVoted ? sql`AND f."voteVersion" > 0` : empty}
        ORDER BY f."sourceKey" LIMIT ${PAGE_SIZE}
      ) finding`,
    );
    findings.push(...read.findings);
    after = read.findings.length < PAGE_SIZE ? null : read.last;
  }
  return findings;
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
