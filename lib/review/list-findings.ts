import { type Caller, requireAccess } from "@/lib/accounts/access";
import { sum } from "@/lib/consensus/vectors";
import type { Counts } from "@/lib/db/findings/counts";
import { facetCounts } from "@/lib/db/findings/facet-counts";
import type { Viewer } from "@/lib/db/findings/filters";
import { countServable } from "@/lib/db/findings/queue-size";
import { searchFindings } from "@/lib/db/findings/search";
import { rulesInForce } from "@/lib/db/findings/standing-rules";
import {
  type Filters,
  findingQuery,
  isFiltered,
  USUAL_LIMITS,
  unknownNames,
  valuesOf,
} from "@/lib/finding/filters";
import { formatOtherLocations } from "@/lib/finding/place";
import { validate } from "@/lib/validate";
import { describeFinding, describeFindings } from "./describe-findings";
import { requireFindingOnBranch } from "./finding-on-branch";
import { beforeShowingResults, blindViewer } from "./viewer";

export async function authorizeQuery(caller: Caller, slug: string, input: unknown) {
  const access = await requireAccess(caller, slug, "reader");
  const query = validate(findingQuery, input);
  const seesAll = query.results === "all";
  if (seesAll) await requireAccess(caller, slug, "maintainer", "to read");
  await beforeShowingResults(access);
  return { access, query, viewer: { ...blindViewer(access), seesAll } };
}

/** One page of whole findings, for the API. */
export async function listFindings(caller: Caller, slug: string, input: object) {
  const { query, viewer } = await authorizeQuery(caller, slug, input);
  const { rows, nextCursor } = await searchFindings(query, viewer);
  return {
    items: await describeFindings(rows, viewer),
    nextCursor,
    ...(await facetCounts(query, viewer)),
    unknownFilters: unknownNames(findingQuery, input),
  };
}

const ROW_COLUMNS = [
  "id",
  "number",
  "repository",
  "path",
  "startLine",
  "flaggedLine",
  "locations",
  "message",
  "tool",
  "kind",
  "lineCount",
  "level",
  "securitySeverity",
  "cwes",
  "isSuppressed",
  "isReported",
  "branch",
  "fixedAt",
  "fixedCommit",
  "status",
  "verdict",
  "confidence",
  "standingRuleId",
] as const;

/** A reviewer's counts by status are of just the findings whose results they can see. */
function withholdsResults(query: Filters, viewer: Viewer, { total, counts }: Counts): boolean {
  if (viewer.seesAll || total === 0) return false;
  if (viewer.reviewerId === null) return true;
  const excluded = valuesOf(query["not-status"]).flatMap((status) =>
    status === "settled" ? ["crowd", "expert"] : [status],
  );
  const shown = counts.status.filter(({ value }) => !excluded.includes(value));
  return query.status === undefined && sum(shown.map(({ count }) => count)) < total;
}

/** One page of rows, for the findings page. */
export async function browseFindings(caller: Caller, slug: string, input: object) {
  const { access, query, viewer } = await authorizeQuery(caller, slug, {
    limit: USUAL_LIMITS.page,
    ...input,
  });
  const [{ rows, ...paging }, counts, waiting] = await Promise.all([
    searchFindings(query, viewer, ROW_COLUMNS),
    facetCounts(query, viewer),
    isFiltered(query) ? countServable(query, blindViewer(access)) : null,
  ]);
  const ruleOf = await rulesInForce(rows, viewer);
  const items = rows.map(
    ({ status, verdict, confidence, showsConsensus, isRevealed: _, locations, standingRuleId, ...row }) => ({
      ...row,
      fixedAt: row.fixedAt?.toISOString() ?? null,
      alsoAt: formatOtherLocations(JSON.parse(locations)),
      consensus: showsConsensus ? { status, verdict, confidence } : null,
      standingRule: ruleOf({ standingRuleId, status, showsConsensus }),
    }),
  );
  return {
    items,
    ...paging,
    query,
    ...counts,
    /** For the queue with these filters. Null without any. */
    waiting,
    withholdsResults: withholdsResults(query, viewer, counts),
    unknownFilters: unknownNames(findingQuery, input),
  };
}
export type FindingsPage = Awaited<ReturnType<typeof browseFindings>>;

export async function getFinding(caller: Caller, findingId: string, input: unknown = {}) {
  const access = await requireFindingOnBranch(caller, findingId, input);
  await beforeShowingResults(access, findingId);
  return describeFinding(access, access.finding);
}
