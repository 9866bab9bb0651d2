import { type Caller, requireAccess } from "@/lib/accounts/access";
import { facetCounts } from "@/lib/db/findings/facet-counts";
import { searchFindings } from "@/lib/db/findings/search";
import { findingQuery, USUAL_LIMITS } from "@/lib/finding/filters";
import { formatOtherLocations } from "@/lib/finding/place";
import { validate } from "@/lib/validate";
import { describeFinding, describeFindings } from "./describe-findings";
import { requireFindingOnBranch } from "./finding-on-branch";
import { beforeShowingResults, blindViewer } from "./viewer";

export async function authorizeQuery(caller: Caller, slug: string, input: unknown) {
  const access = await requireAccess(caller, slug, "reader");
  const query = validate(findingQuery, input);
  const seesAll = query.results === "all";
  if (seesAll) await requireAccess(caller, slug, "maintainer");
  await beforeShowingResults(access);
  return { access, query, viewer: { ...blindViewer(access), seesAll } };
}

/** One page of whole findings, for the API. */
export async function listFindings(caller: Caller, slug: string, input: unknown) {
  const { query, viewer } = await authorizeQuery(caller, slug, input);
  const { rows, nextCursor } = await searchFindings(query, viewer);
  return { items: await describeFindings(rows), nextCursor, ...(await facetCounts(query, viewer)) };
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
] as const;

/** One page of rows, for the findings page. */
export async function browseFindings(caller: Caller, slug: string, input: object) {
  const { query, viewer } = await authorizeQuery(caller, slug, { limit: USUAL_LIMITS.page, ...input });
  const [{ rows, nextCursor }, counts] = await Promise.all([
    searchFindings(query, viewer, ROW_COLUMNS),
    facetCounts(query, viewer),
  ]);
  const items = rows.map(
    ({ status, verdict, confidence, showsConsensus, isRevealed: _, locations, ...row }) => ({
      ...row,
      fixedAt: row.fixedAt?.toISOString() ?? null,
      alsoAt: formatOtherLocations(JSON.parse(locations)),
      consensus: showsConsensus ? { status, verdict, confidence } : null,
    }),
  );
  return { items, nextCursor, query, ...counts };
}
export type FindingsPage = Awaited<ReturnType<typeof browseFindings>>;

export async function getFinding(caller: Caller, findingId: string, input: unknown = {}) {
  const access = await requireFindingOnBranch(caller, findingId, input);
  await beforeShowingResults(access, findingId);
  return describeFinding(access, access.finding);
}
