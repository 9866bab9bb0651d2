// Reads a whole project for its report and leaderboard: in pages, so that other queries get their turn.
import type { ReviewerRecord } from "@/lib/consensus/model";
import type { Consensus } from "@/lib/consensus/status";
import { db } from "@/lib/db/engine/client";
import { inScope, type Scope } from "@/lib/db/findings/audit";
import { SEVERITY_BAND } from "@/lib/db/findings/filters";
import { type DescribedVote, IS_EXPERT } from "@/lib/db/findings/statuses";
import { Prisma } from "@/lib/db/generated/client";
import { ACCOUNT_KIND } from "@/lib/db/people/account-kind";
import { VERDICTS, type Verdict } from "@/lib/finding/verdict";
import type { Reading } from "@/lib/go/types";

const { sql } = Prisma;
const PAGE_SIZE = 2_000;

export type CensusFinding = Consensus & {
  id: string;
  inScope: boolean;
  tool: string;
  kind: string | null;
  namesVariable: boolean;
  level: string | null;
  severity: string | null;
  /** Null when there are none. */
  cwes: string[] | null;
  repository: string | null;
  copyKey: string | null;
  ruling: Verdict | null;
  voteCount: number;
  voteVersion: number;
  /** In milliseconds since 1970. */
  settledAt: number | null;
  /** Only of a settled finding, and only once it has been made. `none`: it is not about a Go loop. */
  reading: Reading["suggestion"] | "none" | null;
  /** As objects, a million votes would take several times the memory. `votesOf` unpacks them. */
  packedVotes: string | null;
};

export type Voter = Pick<DescribedVote, "name" | "account" | "isExpert"> & {
  id: number;
  skill: ReviewerRecord | null;
};

export type Census = {
  findings: CensusFinding[];
  /** Those who are not excluded, by their id as text, which is how the engine names them. */
  voters: Map<string, Voter>;
};

export type CensusVote = {
  reviewer: string;
  isExpert: boolean;
  /** Null once withdrawn. */
  verdict: Verdict | null;
  firstVerdict: Verdict;
  firstWasBlind: boolean;
  castAt: number;
  changedAt: number;
};

const millisecondsOf = (column: Prisma.Sql) => sql`round(date_part('epoch', ${column}) * 1000)::bigint`;
const initialOf = (column: Prisma.Sql) => sql`coalesce(left(${column}::text, 1), '-')`;
const BY_INITIAL = new Map(VERDICTS.map((verdict) => [verdict.charAt(0), verdict]));

const PACKED_VOTES = sql`(
  SELECT string_agg(concat(${initialOf(sql`v.verdict`)}, ${initialOf(sql`v."firstVerdict"`)}, v."firstWasBlind"::int,
    ${millisecondsOf(sql`coalesce(v."firstAt", v."changedAt")`)}, ':', v."reviewerId",
    CASE WHEN v."changedAt" <> v."firstAt" THEN '+' || ${millisecondsOf(sql`v."changedAt"`)} END), ' ')
  FROM "Vote" v WHERE v."findingId" = f.id AND NOT v."isStale")`;

/** With `onlyVoted`, it leaves out the findings that have never had a vote or a ruling. */
export async function takeCensus(project: Scope, { onlyVoted = false } = {}): Promise<Census> {
  const voted = sql`AND f."voteVersion" > 0`;
  const findings: CensusFinding[] = [];
  for (let after: string | null = ""; after !== null; ) {
    // One JSON text is much faster to read than a cell for each value.
    const pages: { last: string | null; rows: string | null }[] = await db().$queryRaw`
      SELECT max(f."sourceKey") AS last, json_agg(finding)::text AS rows
      FROM (
        SELECT * FROM "Finding" f
        WHERE f."projectId" = ${project.id} AND f."sourceKey" > ${after} ${onlyVoted ? voted : Prisma.empty}
        ORDER BY f."sourceKey" LIMIT ${PAGE_SIZE}
      ) f, LATERAL (
        SELECT f.id, (${inScope(project)}) AS "inScope", f.tool, f.kind, f.level, ${SEVERITY_BAND} AS severity,
          nullif(f.cwes, '{}') AS cwes, f.repository, f."copyKey", f.status, f.verdict,
          f.variable IS NOT NULL AS "namesVariable", f.confidence, f.ruling, f."voteCount", f."voteVersion",
          ${millisecondsOf(sql`f."settledAt"`)} AS "settledAt",
          CASE WHEN f.status IN ('crowd', 'expert')
            THEN (SELECT suggestion FROM "Analysis" WHERE "findingId" = f.id) END AS reading,
          ${PACKED_VOTES} AS "packedVotes"
      ) finding`;
    const rows: CensusFinding[] = JSON.parse(pages[0]?.rows ?? "[]");
    findings.push(...rows);
    after = rows.length < PAGE_SIZE ? null : (pages[0]?.last ?? null);
  }
  const voters = await db().$queryRaw<Voter[]>`
    SELECT r.id, r.name, ${ACCOUNT_KIND} AS account, ${IS_EXPERT} AS "isExpert", p.skill
    FROM "Participant" p JOIN "Reviewer" r ON r.id = p."reviewerId"
    WHERE p."projectId" = ${project.id} AND NOT p."isExcluded"`;
  return { findings, voters: new Map(voters.map((voter) => [String(voter.id), voter])) };
}

/** Withdrawn votes too, but none on older code and none from someone excluded. */
export function votesOf({ packedVotes }: CensusFinding, { voters }: Census): CensusVote[] {
  const votes: CensusVote[] = [];
  for (const packed of packedVotes?.split(" ") ?? []) {
    const colon = packed.indexOf(":");
    const plus = packed.indexOf("+", colon);
    const voter = voters.get(packed.slice(colon + 1, plus < 0 ? undefined : plus));
    const castAt = Number(packed.slice(3, colon));
    const verdict = BY_INITIAL.get(packed.charAt(0)) ?? null;
    const firstVerdict = BY_INITIAL.get(packed.charAt(1)) ?? verdict;
    if (!voter || !firstVerdict) continue;
    votes.push({
      reviewer: String(voter.id),
      isExpert: voter.isExpert,
      verdict,
      firstVerdict,
      firstWasBlind: packed.charAt(2) === "1",
      castAt,
      changedAt: plus < 0 ? castAt : Number(packed.slice(plus + 1)),
    });
  }
  return votes;
}

export const countedVotesOf = (finding: CensusFinding, census: Census) =>
  votesOf(finding, census).filter((vote): vote is CensusVote & { verdict: Verdict } => vote.verdict !== null);
