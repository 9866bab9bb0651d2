import { z } from "zod";
import { insertion, write } from "@/lib/db/engine/bulk";
import { db } from "@/lib/db/engine/client";
import { columnsOf } from "@/lib/db/engine/columns";
import { prepared, queryRows, sql } from "@/lib/db/engine/sql";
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
export async function findVote(findingId: string, reviewerId: number): Promise<VoteRow | null> {
  // The driver reads a list of an enum only as a list of text.
  const [vote] = await queryRows(
    voteRow,
    prepared(sql`
    SELECT ${VOTE.select}, v.agreed::text[], v.attempted::text[]
    FROM "Vote" v WHERE v."findingId" = ${findingId} AND v."reviewerId" = ${reviewerId}`),
  );
  return vote ?? null;
}

export const findVotesOn = (findingIds: string[]) =>
  db().vote.findMany({
    where: { findingId: { in: findingIds } },
    include: { reviewer: { select: { githubId: true, isDeleted: true } } },
  });

/** Whoever votes becomes a participant in the project. */
export const saveVotes = (votes: VoteRow[], history: Prisma.VoteEventCreateManyInput[]): Promise<void> =>
  write(
    sql`
    WITH votes AS (${insertion("Vote", votes, ["findingId", "reviewerId"])} RETURNING "projectId", "reviewerId"),
      history AS (${insertion("VoteEvent", history)})
    INSERT INTO "Participant" ("projectId", "reviewerId") SELECT "projectId", "reviewerId" FROM votes
    ON CONFLICT DO NOTHING`,
    votes,
  );

export const latestVoteBy = async (reviewerId: number): Promise<Date | null> =>
  (await db().voteEvent.aggregate({ where: { reviewerId }, _max: { createdAt: true } }))._max.createdAt;

export const countVotesBy = (projectId: number, reviewerId: number): Promise<number> =>
  db().vote.count({ where: { reviewerId, projectId, verdict: { not: null } } });

const disagreement = z.object({
  id: z.string(),
  path: z.string().nullable(),
  startLine: z.int().nullable(),
  own: z.enum(VERDICTS),
  experts: z.enum(VERDICTS),
});

export const listDisagreements = (projectId: number, reviewerId: number) =>
  queryRows(
    disagreement,
    sql`
    SELECT f.id, f.path, f."startLine", v.verdict AS own, f.verdict AS experts
    FROM "Vote" v JOIN "Finding" f ON f.id = v."findingId"
    WHERE v."reviewerId" = ${reviewerId} AND v."projectId" = ${projectId} AND ${IS_CURRENT}
      AND f.status = 'expert' AND f.verdict <> v.verdict
    ORDER BY v."changedAt" DESC LIMIT 200`,
  );
