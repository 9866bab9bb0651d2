import { z } from "zod";
import { db } from "@/lib/db/engine/client";
import { queryRows, raw, sql } from "@/lib/db/engine/sql";
import { HAS_RULE, OFTEN_CANNOT_TELL } from "@/lib/db/findings/filters";
import { inScope, isMeasured, type Scope } from "@/lib/db/findings/scope";
import { IS_SETTLED } from "@/lib/db/findings/statuses";
import { COUNTED_VOTES, countedVote } from "@/lib/db/votes/counted";
import { STATUSES } from "@/lib/finding/status";
import { VERDICTS } from "@/lib/finding/verdict";

export const countLeftOut = async (project: Scope, inScopeCount: number): Promise<number> =>
  (await db().finding.count({ where: { projectId: project.id, admission: "accepted", branch: null } })) -
  inScopeCount;

export const findOftenCannotTell = (project: Scope) =>
  queryRows(
    z.object({ status: z.enum(STATUSES) }),
    sql`SELECT f.status FROM "Finding" f WHERE ${inScope(project)} AND NOT ${HAS_RULE} AND ${OFTEN_CANNOT_TELL}`,
  );

/** By their place. `none` stands for the findings that name no repository. */
export const findConfirmedBugs = (project: Scope, repository: string) =>
  queryRows(
    z.object({ id: z.string(), copyKey: z.string().nullable() }),
    sql`
    SELECT f.id, f."copyKey" FROM "Finding" f
    WHERE ${inScope(project)} AND ${IS_SETTLED} AND f.verdict = 'bug'
      AND lower(coalesce(f.repository, 'none')) = lower(${repository})
    ORDER BY f.path, coalesce(f."flaggedLine", f."startLine"), f.serial`,
  );

const text = z.string().nullable();
const place = z.object({
  id: z.string(),
  repository: text,
  commit: text,
  path: text,
  line: z.int().nullable(),
  endLine: z.int().nullable(),
  message: text,
});

export const findPlacesAndMessages = (ids: string[]) =>
  queryRows(
    place,
    sql`
    SELECT id, repository, commit, path, coalesce("flaggedLine", "startLine") AS line,
      coalesce("flaggedEndLine", "flaggedLine", "endLine") AS "endLine", message
    FROM "Finding" WHERE id = ANY(${ids}::text[]) ORDER BY "sourceKey"`,
  );

const VOTES_BY_VERDICT = raw(
  VERDICTS.map((verdict) => `'${verdict}', count(*) FILTER (WHERE v.verdict = '${verdict}')`).join(", "),
);

/** How many counted votes on measured findings carry each tag, by their verdict. The commonest tags come first. */
export const countTags = (project: Scope) =>
  queryRows(
    z.object({ tag: z.string(), verdicts: z.record(z.enum(VERDICTS), z.int()), findings: z.int() }),
    sql`
    SELECT tag, count(DISTINCT f.id)::int AS findings, json_build_object(${VOTES_BY_VERDICT}) AS verdicts
    FROM ${COUNTED_VOTES} JOIN "Finding" f ON f.id = v."findingId", unnest(v.tags) tag
    WHERE v."projectId" = ${project.id} AND cardinality(v.tags) > 0 AND ${isMeasured(project)}
    GROUP BY tag ORDER BY count(*) DESC, tag`,
  );

const voteTableRow = countedVote.omit({ changedAt: true, reason: true, line: true, tags: true, skill: true });
export type VoteTableRow = z.output<typeof voteTableRow>;

/** The votes that count, in the order of their key. */
export const votesAfter = (projectId: number, after: VoteTableRow | undefined, limit: number) =>
  queryRows(
    voteTableRow,
    sql`
    SELECT v."findingId", v."reviewerId", v.verdict, voter.name, voter.account, voter."isExpert"
    FROM ${COUNTED_VOTES}
    WHERE v."projectId" = ${projectId}
      AND (v."findingId", v."reviewerId") > (${after?.findingId ?? ""}, ${after?.reviewerId ?? 0})
    ORDER BY v."findingId", v."reviewerId" LIMIT ${limit}`,
  );
