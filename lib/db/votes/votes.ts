import { z } from "zod";
import { insertion, write } from "@/lib/db/engine/bulk";
import { db } from "@/lib/db/engine/client";
import { columnsOf } from "@/lib/db/engine/columns";
import { empty, execute, prepared, queryRows, type Sql, sql } from "@/lib/db/engine/sql";
import { Prisma, type Vote } from "@/lib/db/generated/client";
import { VERDICTS } from "@/lib/finding/verdict";
import { IS_CURRENT } from "./counted";

export type VoteRow = Vote;

const VOTE = columnsOf<VoteRow>("v", Object.values(Prisma.VoteScalarFieldEnum));
const verdicts = z.array(z.enum(VERDICTS));
const voteRow = z
  .looseObject({ agreed: verdicts, attempted: verdicts })
  .transform((row): VoteRow => ({ ...VOTE.from(row), agreed: row.agreed, attempted: row.attempted }));

/** Fast path: every vote asks. */
async function readVote(findingId: string, reviewerId: number, lock: Sql): Promise<VoteRow | null> {
  // The driver reads a list of an enum only as a list of text.
  const [vote] = await queryRows(
    voteRow,
    prepared(sql`
    SELECT ${VOTE.select}, v.agreed::text[], v.attempted::text[]
    FROM "Vote" v WHERE v."findingId" = ${findingId} AND v."reviewerId" = ${reviewerId} ${lock}`),
  );
  return vote ?? null;
}

export const findVote = (findingId: string, reviewerId: number) => readVote(findingId, reviewerId, empty);

/** Until the transaction ends, the vote cannot be made final behind its back. */
export const lockVote = (findingId: string, reviewerId: number) =>
  readVote(findingId, reviewerId, sql`FOR NO KEY UPDATE`);

/** In a project, or on one finding of it. Fast path: every page with results asks. */
export const makeVotesFinal = (reviewerId: number, projectId: number, findingId?: string): Promise<void> =>
  execute(
    prepared(sql`
    UPDATE "Vote" SET "isProvisional" = false
    WHERE "reviewerId" = ${reviewerId} AND "projectId" = ${projectId} AND "isProvisional"
      ${findingId === undefined ? empty : sql`AND "findingId" = ${findingId}`}`),
  );

export const findVotesOn = (findingIds: string[]) =>
  db().vote.findMany({
    where: { findingId: { in: findingIds } },
    include: { reviewer: { select: { githubId: true, isDeleted: true } } },
  });

/** Whoever votes becomes a participant in the project, and is no longer someone who cannot tell. */
export const saveVotes = (votes: VoteRow[], history: Prisma.VoteEventCreateManyInput[]): Promise<void> =>
  write(
    sql`
    WITH votes AS (${insertion("Vote", votes, ["findingId", "reviewerId"])}
        RETURNING "projectId", "findingId", "reviewerId", verdict),
      history AS (${insertion("VoteEvent", history)}),
      told AS (UPDATE "Visit" s SET "cannotTell" = false FROM votes v
        WHERE s."findingId" = v."findingId" AND s."reviewerId" = v."reviewerId" AND s."cannotTell" AND v.verdict IS NOT NULL)
    INSERT INTO "Participant" ("projectId", "reviewerId") SELECT "projectId", "reviewerId" FROM votes
    ON CONFLICT DO NOTHING`,
    votes,
  );

/** The last change to a vote, and the one before it. */
export const findLatestVoteEvents = (findingId: string, reviewerId: number) =>
  db().voteEvent.findMany({ where: { findingId, reviewerId }, orderBy: { id: "desc" }, take: 2 });

export const latestVoteBy = async (reviewerId: number): Promise<Date | null> =>
  (await db().voteEvent.aggregate({ where: { reviewerId }, _max: { createdAt: true } }))._max.createdAt;

/** In one project, or in all. */
export const countVotesBy = (reviewerId: number, projectId?: number): Promise<number> =>
  db().vote.count({ where: { reviewerId, projectId, verdict: { not: null } } });

const disagreement = z.object({
  id: z.string(),
  path: z.string().nullable(),
  startLine: z.int().nullable(),
  flaggedLine: z.int().nullable(),
  own: z.enum(VERDICTS),
  answer: z.enum(VERDICTS),
});

export const listDisagreements = (projectId: number, reviewerId: number) =>
  queryRows(
    disagreement,
    sql`
    SELECT f.id, f.path, f."startLine", f."flaggedLine", v.verdict AS own, f.verdict AS answer
    FROM "Vote" v JOIN "Finding" f ON f.id = v."findingId"
    WHERE v."reviewerId" = ${reviewerId} AND v."projectId" = ${projectId} AND ${IS_CURRENT}
      AND f.status = 'expert' AND f.verdict <> v.verdict
    ORDER BY v."changedAt" DESC LIMIT 200`,
  );
