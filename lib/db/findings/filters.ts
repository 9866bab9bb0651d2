import { join, prepared, raw, type Sql, type Statement, sql } from "@/lib/db/engine/sql";
import {
  FILTER_NAMES,
  type FilterName,
  type Filters,
  isFiltered,
  onlyValue,
  type PlainFilters,
  valuesOf,
} from "@/lib/finding/filters";
import { globPattern } from "@/lib/finding/glob";
import { cweName, SEVERITIES, SEVERITY_FLOORS } from "@/lib/finding/severity";
import { inAudit } from "./audit";
import { findingsOn } from "./on-branch";
import { hasEarlierCopy, wasReviewedAsOf, wasSettledAsOf } from "./report-conditions";
import { changeIs, IS_NEW, occurs, WAS_REPORTED } from "./run-conditions";
import { isAlsoReportedBy } from "./same-place";
import { inScope, isMeasured, isReviewable, type Scope } from "./scope";
import { IS_SETTLED } from "./statuses";
import { matchesSearch } from "./text-search";

/** Whose eyes a query is for. It decides which findings' results may be matched, counted or sorted by. */
export type Viewer = {
  project: Scope;
  reviewerId: number | null;
  seesAll: boolean;
  isExpert?: boolean;
  isModel?: boolean;
};

const voteOf = (reviewerId: number | null) =>
  sql`SELECT FROM "Vote" WHERE "findingId" = f.id AND "reviewerId" = ${reviewerId} AND verdict IS NOT NULL`;

export const votedBy = (reviewerId: number | null) => sql`EXISTS (${voteOf(reviewerId)})`;

/** Votes, consensus and reading are all shown. A vote that could still be taken back for free earns no look at them. */
export function isRevealed({ reviewerId, seesAll }: Omit<Viewer, "project">): Sql {
  if (seesAll) return sql`true`;
  if (reviewerId === null) return sql`false`;
  return sql`(EXISTS (${voteOf(reviewerId)} AND NOT "isProvisional")
    OR EXISTS (SELECT FROM "Visit" WHERE "findingId" = f.id AND "reviewerId" = ${reviewerId} AND "revealedAt" IS NOT NULL))`;
}

/** A stranger cannot vote, so a settled verdict cannot sway them. */
export const showsConsensus = (viewer: Viewer): Sql =>
  viewer.reviewerId === null && !viewer.seesAll ? IS_SETTLED : isRevealed(viewer);

export const visibleLabels = (viewer: Viewer) =>
  sql`(CASE WHEN ${isRevealed(viewer)} THEN f.labels || f."verdictLabels" ELSE f.labels END)`;

export const HAS_RULE = sql`f."standingRuleId" IS NOT NULL`;

export const IS_FIXED = sql`f."fixedAt" IS NOT NULL`;

export const OFTEN_CANNOT_TELL = sql`
  f.id IN (SELECT "findingId" FROM "Visit" WHERE "cannotTell" GROUP BY 1 HAVING count(*) >= 2)`;

/** The name of the band in which the security severity of `f` lies, or null. */
export const SEVERITY_BAND = raw(
  `CASE ${SEVERITIES.map((name) => `WHEN f."securitySeverity" >= ${SEVERITY_FLOORS[name]} THEN '${name}'`).join(" ")} END`,
);

type Conditions = {
  [Name in FilterName]-?: (value: NonNullable<PlainFilters[Name]>, viewer: Viewer, filters: Filters) => Sql;
};

const is = (condition: Sql, wanted: boolean) => (wanted ? condition : sql`NOT (${condition})`);

const ifSeesAll = ({ seesAll }: Viewer, condition: Sql) => (seesAll ? condition : sql`false`);

/** Reviewers must not be able to tell which findings measure them. */
const ifExpert = ({ seesAll, isExpert }: Viewer, condition: Sql) =>
  seesAll || isExpert ? condition : sql`false`;

const CONDITIONS: Conditions = {
  branch: (branch, { project }) =>
    sql`f.id IN (SELECT f.id FROM ${findingsOn({ branch })} WHERE f."projectId" = ${project.id})`,
  run: (run, { project }) => occurs(WAS_REPORTED, project.id, [run]),
  change: (change, { project }, { run }) => occurs(changeIs(change), project.id, valuesOf(run)),
  new: (wanted, { project }, { run }) => is(occurs(IS_NEW, project.id, valuesOf(run)), wanted),
  fixed: (wanted) => is(IS_FIXED, wanted),
  q: matchesSearch,
  path: (glob) => sql`f.path ~ ${globPattern(glob)}`,
  id: (id) => sql`f.id = ${id}`,
  status: (status, viewer) =>
    sql`${status === "settled" ? IS_SETTLED : sql`f.status = ${status}::"Status"`} AND ${showsConsensus(viewer)}`,
  verdict: (verdict, viewer) => sql`f.verdict = ${verdict}::"Verdict" AND ${showsConsensus(viewer)}`,
  kind: (kind) => sql`coalesce(f.kind, 'none') = ${kind}`,
  repository: (repository) => sql`lower(coalesce(f.repository, 'none')) = lower(${repository})`,
  label: (label, viewer) => sql`${label} = ANY(${visibleLabels(viewer)})`,
  tool: (tool) => sql`lower(f.tool) = lower(${tool})`,
  level: (level) => sql`f.level = ${level}::"Level"`,
  severity: (severity) => sql`${SEVERITY_BAND} = ${severity}`,
  cwe: (cwe) => sql`${cweName(cwe) ?? cwe} = ANY(f.cwes)`,
  coverage: (coverage) => sql`f.coverage = ${coverage}::"Coverage"`,
  suppressed: (wanted) => is(sql`f."isSuppressed"`, wanted),
  reported: (wanted) => is(sql`f."isReported"`, wanted),
  hasIssue: (wanted) => is(sql`(f.number IS NOT NULL AND f."issueState" IS DISTINCT FROM 'gone')`, wanted),
  test: (wanted) => is(sql`f."isTest"`, wanted),
  vendored: (wanted) => is(sql`f."isVendored"`, wanted),
  votedByMe: (wanted, viewer) => is(votedBy(viewer.reviewerId), wanted),
  inScope: (wanted, viewer) => is(isReviewable(viewer.project), wanted),
  copiesOf: (id, { project }) =>
    sql`(f.id = ${id} OR f."copyKey" = (SELECT "copyKey" FROM "Finding" WHERE id = ${id} AND "projectId" = ${project.id}))`,
  firstCopy: (wanted, { project }, { measured }) =>
    is(hasEarlierCopy(onlyValue(measured) ? isMeasured(project) : inScope(project)), !wanted),
  measured: (wanted, { project }) => is(isMeasured(project), wanted),
  // That another tool agrees would sway a reviewer. Experts need these to audit a part of a comparison.
  alsoBy: (reporter, viewer) => ifExpert(viewer, isAlsoReportedBy(viewer.project, reporter)),
  notBy: (reporter, viewer) => ifExpert(viewer, is(isAlsoReportedBy(viewer.project, reporter), false)),
  audit: (wanted, viewer) => ifExpert(viewer, is(inAudit(viewer.project), wanted)),
  auditRound: (round, viewer) =>
    ifExpert(viewer, inAudit(viewer.project, round === "open" ? sql`round IS NULL` : sql`round = ${round}`)),
  auditPlaces: (places, viewer) =>
    ifExpert(viewer, inAudit(viewer.project, sql`place = ANY(${places.split(",").map(Number)}::int[])`)),
  minVotes: (count, viewer) => ifSeesAll(viewer, sql`f."voteCount" >= ${count}`),
  reviewedAsOf: (day, viewer) => ifSeesAll(viewer, wasReviewedAsOf(day)),
  settledAsOf: (day, viewer) => ifSeesAll(viewer, wasSettledAsOf(day)),
  reading: (suggestion, viewer) =>
    sql`f.id IN (SELECT "findingId" FROM "Analysis" WHERE suggestion = ${suggestion}) AND ${isRevealed(viewer)}`,
  cannotTell: (wanted, viewer) => sql`${is(OFTEN_CANNOT_TELL, wanted)} AND ${isRevealed(viewer)}`,
  standingRule: (rule) =>
    typeof rule === "number" ? sql`f."standingRuleId" = ${rule}` : is(HAS_RULE, rule === "any"),
};

function anyOf(name: FilterName, given: Filters[keyof Filters], viewer: Viewer, filters: Filters): Sql {
  const each = valuesOf(given).map((value) => sql`(${CONDITIONS[name](value as never, viewer, filters)})`);
  return sql`(${join(each, " OR ")})`;
}

/** The conditions of one filter on `f`: that it has one of the values chosen, and none of those excluded. */
export function passes(name: FilterName, filters: Filters, viewer: Viewer): Sql[] {
  const [chosen, excluded] = [filters[name], filters[`not-${name}`]];
  // `findingsOn` has seen to a single branch, and `change` sees to the runs that come with it.
  const isSeenTo =
    (name === "branch" && onlyValue(chosen) !== undefined) ||
    (name === "run" && filters.change !== undefined);
  return [
    ...(chosen === undefined || isSeenTo ? [] : [anyOf(name, chosen, viewer, filters)]),
    ...(excluded === undefined ? [] : [sql`${anyOf(name, excluded, viewer, filters)} IS NOT TRUE`]),
  ];
}

/** The project's accepted findings `f` that pass every filter but those `besides`. Take `f` from `findingsOn(filters)`. */
export function matching(filters: Filters, viewer: Viewer, besides: readonly FilterName[] = []): Sql {
  const conditions = FILTER_NAMES.flatMap((name) =>
    besides.includes(name) ? [] : passes(name, filters, viewer),
  );
  return join(
    [sql`f."projectId" = ${viewer.project.id} AND f.admission = 'accepted'`, ...conditions],
    " AND ",
  );
}

/** Filters combine in too many ways for Postgres to keep a plan for each. */
export const preparedIfUnfiltered = (filters: Filters, query: Sql): Statement =>
  isFiltered(filters) ? query : prepared(query);
