import type { Access } from "@/lib/accounts/access";
import { groupBy } from "@/lib/collections";
import type { Viewer } from "@/lib/db/findings/filters";
import { alertOf, type FindingRow } from "@/lib/db/findings/findings";
import { type Visibility, visibilityOf } from "@/lib/db/findings/search";
import { rulesInForce } from "@/lib/db/findings/standing-rules";
import { countedVotesOn } from "@/lib/db/votes/counted";
import { suggestionsOn } from "@/lib/db/votes/suggestions";
import type { VerdictCounts } from "@/lib/finding/issue";
import { isAboutLoopVariable } from "@/lib/finding/loop-rules";
import type { FindingRecord } from "@/lib/finding/record";
import { analyseFindings } from "./analyse-findings";
import { describeRulings } from "./describe-rulings";
import { blindViewer } from "./viewer";

/** Findings as the API and the export give them. What is withheld from this viewer is null. */
export async function describeFindings(
  rows: (FindingRow & Visibility)[],
  viewer: Viewer,
): Promise<FindingRecord[]> {
  const revealed = rows.filter((row) => row.isRevealed);
  const analyses = await analyseFindings(revealed.filter(isAboutLoopVariable));
  const rulingOf = await describeRulings(revealed);
  const voted = revealed.filter((row) => row.voteCount > 0).map(({ id }) => id);
  const votes = groupBy(voted.length > 0 ? await countedVotesOn(voted) : [], (vote) => vote.findingId);
  const suggested = revealed.length > 0 ? await suggestionsOn(revealed.map(({ id }) => id)) : [];
  const suggestions = groupBy(suggested, ({ findingId }) => findingId);
  const ruleOf = await rulesInForce(rows, viewer);
  return rows.map((row) => ({
    id: row.id,
    tracker: row.tracker,
    number: row.number,
    issueState: row.issueState === "gone" || row.showsConsensus ? row.issueState : null,
    revision: row.revision,
    ...alertOf(row),
    labels: row.isRevealed ? [...row.labels, ...row.verdictLabels] : row.labels,
    copyGroup: row.copyKey,
    isReported: row.isReported,
    goVersion: row.goVersion,
    lineage:
      row.series === null ? null : { key: row.sourceKey, series: row.series, fingerprint: row.fingerprint },
    coverage: row.coverage,
    reading: analyses.get(row.id)?.reading ?? null,
    reactionCounts: row.isRevealed ? (row.reactionCounts as VerdictCounts | null) : null,
    votes: row.isRevealed
      ? (votes.get(row.id) ?? []).map(({ name, verdict, account, isExpert, reason, line, tags }) => ({
          reviewer: name,
          verdict,
          account,
          isExpert,
          reason,
          line,
          tags,
        }))
      : null,
    suggestions: row.isRevealed
      ? (suggestions.get(row.id) ?? []).map(({ findingId: _, ...suggestion }) => suggestion)
      : null,
    ruling: row.isRevealed ? rulingOf(row) : null,
    consensus: row.showsConsensus
      ? { status: row.status, verdict: row.verdict, confidence: row.confidence }
      : null,
    branch: row.branch,
    category: row.category,
    firstSeenAt: row.createdAt.toISOString(),
    firstSeenCommit: row.firstCommit,
    fixedAt: row.fixedAt?.toISOString() ?? null,
    fixedCommit: row.fixedCommit,
    standingRule: ruleOf(row),
  }));
}

export async function describeFinding(
  access: Access,
  finding: FindingRow,
): Promise<FindingRecord | undefined> {
  const viewer = blindViewer(access);
  const [record] = await describeFindings(
    [{ ...finding, ...(await visibilityOf(finding.id, viewer)) }],
    viewer,
  );
  return record;
}
