import { z } from "zod";
import { MAX_VOTES } from "@/lib/consensus/queue";
import { join, queryRows, type Sql, sql } from "@/lib/db/engine/sql";
import { IS_CURRENT } from "@/lib/db/votes/counted";
import { IS_CURRENT_SUGGESTION } from "@/lib/db/votes/suggestions";
import { EVERY_BRANCH, type Filters } from "@/lib/finding/filters";
import { drawnFindings } from "./audit";
import { matching, OFTEN_CANNOT_TELL, preparedIfUnfiltered, type Viewer } from "./filters";
import { FINDING_COLUMNS, type FindingRow } from "./findings";
import { findingsOn } from "./on-branch";
import {
  CANNOT_COUNT,
  exists,
  HAS_NO_RULE,
  hasStaleVoteBy,
  IS_OPEN_TO_EXPERTS,
  isAnyBranch,
  isDrawOpenTo,
  isSkippedSinceVoteBy,
  NEEDS_CROWD,
  NEEDS_EXPERT,
} from "./queue-conditions";
import { isMeasured, isReviewable } from "./scope";
import { HAS_EXPERTS_WORD } from "./statuses";

const SHORT_LINES = 15;
/** How long a finding counts as being on someone's screen. */
const ON_SCREEN = sql`now() - interval '3 minutes'`;

const onAnotherScreen = (reviewerId: number | null) =>
  exists(sql`"Visit" s WHERE s."findingId" = f.id AND s."reviewerId" <> ${reviewerId} AND s."servedAt" > ${ON_SCREEN}
    AND NOT ${exists(sql`"Vote" v WHERE v."findingId" = f.id AND v."reviewerId" = s."reviewerId"`)}`);

const COPY_UNDER_REVIEW = exists(sql`
  "Finding" c WHERE c."copyKey" = f."copyKey" AND c."projectId" = f."projectId" AND c.id <> f.id AND c."isReported"
    AND (c.branch IS NULL OR c.branch = f.branch)
    AND (c.status IN ('open', 'contested', 'disputed') OR (c.status = 'unreviewed'
      AND ${exists(sql`"Visit" s WHERE s."findingId" = c.id AND s."servedAt" > ${ON_SCREEN}`)}))`);

const isVotedBy = (reviewerId: number | null) =>
  exists(sql`"Vote" v WHERE v."findingId" = f.id AND v."reviewerId" = ${reviewerId} AND ${IS_CURRENT}`);

const isSkippedBy = (reviewerId: number | null, since?: Date) =>
  exists(sql`"Visit" WHERE "findingId" = f.id AND "reviewerId" = ${reviewerId}
    AND "skippedAt" ${since ? sql`>= ${since}` : sql`IS NOT NULL`}`);

/** Nothing on the screen could decide it. Only code that is not empty has a `copyKey`. */
const IS_BLANK = sql`(f."copyKey" IS NULL AND NOT f."hasSource" AND f.message IS NULL AND f.graphs = '[]')`;

const BY_PRIORITY = sql`f.priority DESC, f.urgency DESC, f.serial`;

/**
 * `unless` is tested in the order given, so the likeliest reason goes first. `among` is by default the scope, without
 * what standing rules cover.
 */
type Rule = { where: Sql; unless: Sql[]; order: Sql; among?: Sql; from?: Sql };

/** `isWide`: findings outside the project's scope are wanted too. */
export type Wishes = { filters: Filters; except: string[]; skippedBefore?: Date; isWide?: boolean };

const scopeOf = ({ project }: Viewer, { isWide }: Wishes): Sql =>
  isWide ? sql`true` : isReviewable(project);

function tiers(viewer: Viewer, wishes: Wishes) {
  const { project, reviewerId } = viewer;
  const { filters, skippedBefore } = wishes;
  const isSkipped = isSkippedBy(reviewerId, skippedBefore);
  const isDone = sql`(${isVotedBy(reviewerId)} OR ${isSkipped})`;
  const isTaken = onAnotherScreen(reviewerId);
  const rule = (where: Sql, order = BY_PRIORITY, unless = [isDone]): Rule => ({
    where,
    unless: [IS_BLANK, ...unless],
    order,
  });
  const forExpert = (tier: Rule): Rule => ({
    ...tier,
    among: sql`${scopeOf(viewer, wishes)} AND ${IS_OPEN_TO_EXPERTS}`,
  });
  const blank = (where: Sql): Rule => ({
    where: sql`(${where}) AND ${IS_BLANK}`,
    unless: [isDone],
    order: BY_PRIORITY,
  });
  const started = rule(sql`f.status = 'open'`, BY_PRIORITY, [isDone, isTaken]);
  const unopened = rule(sql`f.status = 'unreviewed'`, BY_PRIORITY, [COPY_UNDER_REVIEW, isDone, isTaken]);
  const short = (tier: Rule) => ({
    ...tier,
    where: sql`${tier.where} AND f."lineCount" BETWEEN 1 AND ${SHORT_LINES}`,
  });
  // Its order must tell nothing of results, nor of the audit, on which a predictor must not depend.
  const forModel = (among: Sql): Rule => ({
    among,
    where: sql`true`,
    unless: [
      exists(
        sql`"Suggestion" s WHERE s."findingId" = f.id AND s."modelId" = ${reviewerId} AND ${IS_CURRENT_SUGGESTION}`,
      ),
      isSkipped,
    ],
    order: sql`f."sourceKey"`,
  });
  return {
    // Whatever its status. A skip from before the vote does not hold it back.
    unconfirmed: {
      where: hasStaleVoteBy(reviewerId),
      unless: [isSkippedSinceVoteBy(reviewerId)],
      order: sql`f.serial`,
    },
    // A random draw must be answered whole, whatever rules cover, and its blank findings come at its own end.
    audit: {
      // What was drawn may be fixed by now. A round from a run can also have findings of any branch.
      from: sql`${findingsOn(isAnyBranch(filters) ? { branch: EVERY_BRANCH } : filters)} JOIN (${drawnFindings(project)}) draw USING (id)`,
      among: isDrawOpenTo(filters) ? sql`true` : scopeOf(viewer, wishes),
      where: sql`NOT ${HAS_EXPERTS_WORD}`,
      unless: [isDone],
      order: sql`${isSkippedBy(reviewerId)}, ${IS_BLANK}, ${isTaken}, draw.place`,
    },
    needsExpert: forExpert(rule(NEEDS_EXPERT, sql`${isTaken}, f.urgency DESC, f.serial`)),
    cannotTell: rule(
      sql`f.status IN ('unreviewed', 'open') AND ${OFTEN_CANNOT_TELL}`,
      sql`f.urgency DESC, f.serial`,
    ),
    // In the order of the draw, since the crowd's votes on audited findings calibrate confidence.
    answered: rule(sql`f.status = 'expert' AND f."voteCount" <= ${MAX_VOTES}`, sql`f."auditDraw"`),
    shortStarted: short(started),
    started,
    shortUnopened: short(unopened),
    unopened,
    heldBackStarted: rule(NEEDS_CROWD),
    heldBackUnopened: rule(unopened.where),
    blankForExpert: forExpert(blank(NEEDS_EXPERT)),
    blankStarted: blank(NEEDS_CROWD),
    blankUnopened: blank(unopened.where),
    measuredForModel: forModel(isMeasured(project)),
    othersForModel: forModel(HAS_NO_RULE),
  };
}

const findingRow = z.looseObject({}).transform(FINDING_COLUMNS.from);

export type Tier = keyof ReturnType<typeof tiers>;

/** The first finding of a tier that the viewer has not skipped, and on which no vote of theirs counts. */
export async function firstInTier(tier: Tier, viewer: Viewer, wishes: Wishes): Promise<FindingRow | null> {
  const { filters, except } = wishes;
  const rule: Rule = tiers(viewer, wishes)[tier];
  const usual = sql`${scopeOf(viewer, wishes)} AND ${HAS_NO_RULE}`;
  const { where, unless, order, among = usual, from = findingsOn(filters) } = rule;
  // NOT would let the planner take the tests apart, and reorder them.
  const query = sql`
    SELECT ${FINDING_COLUMNS.select} FROM ${from}
    WHERE ${among} AND ${matching(filters, viewer)} AND f.id <> ALL(${except}::text[])
      AND ${where} AND (${join([...unless, CANNOT_COUNT], " OR ")}) IS FALSE
    ORDER BY ${order} LIMIT 1`;
  const [first] = await queryRows(findingRow, preparedIfUnfiltered(filters, query));
  return first ?? null;
}
