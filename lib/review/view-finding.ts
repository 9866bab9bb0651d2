import type { Access, Caller } from "@/lib/accounts/access";
import { voterOf } from "@/lib/accounts/voter";
import { AUDITS_TO_CALIBRATE } from "@/lib/consensus/calibration-bins";
import { countComments } from "@/lib/db/findings/comments";
import { alertOf, type FindingRow, listCopies } from "@/lib/db/findings/findings";
import { markRead } from "@/lib/db/findings/inbox";
import { findGuidelines } from "@/lib/db/findings/rules";
import { findAtSamePlace } from "@/lib/db/findings/same-place";
import { visibilityOf } from "@/lib/db/findings/search";
import { rulesInForce } from "@/lib/db/findings/standing-rules";
import { countedVotesOn } from "@/lib/db/votes/counted";
import { suggestionsOn } from "@/lib/db/votes/suggestions";
import { countCannotTell } from "@/lib/db/votes/visits";
import { findVote } from "@/lib/db/votes/votes";
import { AppError } from "@/lib/errors";
import { codeLanguageOf } from "@/lib/finding/code-language";
import { decodeLineCoverage } from "@/lib/finding/coverage";
import type { VerdictCounts } from "@/lib/finding/issue";
import { isAboutOlderCode } from "@/lib/finding/revisions";
import type { RuleInForce } from "@/lib/finding/standing-rule";
import { renderMarkdown } from "@/lib/formats/markdown";
import { codeUrl, commitUrl, issueUrl } from "@/lib/github/links";
import { hasPerIterationVariables } from "@/lib/go/go-mod";
import { modelOf, scoreCrowd } from "@/lib/projects/consensus/derive-status";
import { analyseFinding, type FindingAnalysis } from "./analyse-findings";
import { holdsTwoVerdicts } from "./cast-vote";
import { changeSinceVote } from "./code-change";
import { describeRulings } from "./describe-rulings";
import { requireFindingOnBranch } from "./finding-on-branch";
import { openingListing } from "./opening-listing";
import { pushNote } from "./push-note";
import { requestRefresh } from "./request-refresh";
import { checkoutOf, codeVersionOf, ownPathOf } from "./source/checkout";
import { beforeShowingResults, blindViewer } from "./viewer";

export type FindingView = Awaited<ReturnType<typeof buildView>>;
export type Results = Awaited<ReturnType<typeof resultsOf>>;

/** With `keepsBlind`, a vote that is still provisional stays so, and its results are left out. */
export async function viewFinding(
  caller: Caller,
  findingId: string,
  { slug, branch, keepsBlind = false }: { slug?: string; branch?: string; keepsBlind?: boolean } = {},
): Promise<FindingView> {
  const access = await requireFindingOnBranch(caller, findingId, { branch });
  if (slug !== undefined && slug !== access.project.slug)
    throw new AppError("not_found", "There is no such finding.");
  if (!keepsBlind) await beforeShowingResults(access, findingId);
  const view = await buildView(access, access.finding);
  const covered = { ...access.finding, showsConsensus: view.consensus !== null };
  return { ...view, standingRule: (await rulesInForce([covered], blindViewer(access)))(covered) };
}

/** For the finding's own page, which the inbox leads to. Its dispute or its ruling is then no longer news. */
export async function openFinding(
  caller: Caller,
  findingId: string,
  where: { slug: string; branch?: string },
) {
  const view = await viewFinding(caller, findingId, where);
  const hasNews = view.results && (view.results.ruling || view.consensus?.status === "disputed");
  if (view.voter && hasNews) await markRead({ reviewerId: view.voter.id, findingId }, null);
  return view;
}

/** All that the review screen shows. What is withheld from the viewer is not in it. */
export async function buildView(access: Access, finding: FindingRow) {
  const { project, role, reviewer } = access;
  const { snippet: _, locations, ruleHelp, ruleHelpMarkdown, ...alert } = alertOf(finding);
  const help = ruleHelpMarkdown ?? ruleHelp;
  const isLink = /^https?:\/\/\S+$/.test(help ?? "");
  const analysis = await analyseFinding(finding);
  const { isRevealed, showsConsensus, cannotTell } = await visibilityOf(finding.id, blindViewer(access));
  const { status, verdict, confidence } = finding;
  if (reviewer) await requestRefresh(project, finding);
  return {
    ...alert,
    id: finding.id,
    slug: project.slug,
    isArchived: project.archivedAt !== null,
    revision: finding.revision,
    codeVersion: codeVersionOf(finding),
    role,
    voter: reviewer && voterOf(reviewer),
    number: finding.number,
    issueUrl: issueUrl(finding),
    issueIsGone: finding.issueState === "gone",
    codeUrl: project.isSample ? null : codeUrl(alert),
    isReported: finding.isReported,
    branch: finding.branch,
    /** This branch lags behind the code that votes are about. */
    hasOlderCode: isAboutOlderCode(finding),
    firstSeenAt: finding.createdAt.toISOString(),
    firstSeenCommit: finding.firstCommit,
    fixedAt: finding.fixedAt?.toISOString() ?? null,
    fixedCommit: finding.fixedCommit,
    fixUrl: project.isSample ? null : commitUrl(finding.repository, finding.fixedCommit),
    tags: project.tags,
    guidelines: (await findGuidelines(project.id, finding)).map(({ isOfRule, markdown }) => ({
      isOfRule,
      html: renderMarkdown(markdown),
    })),
    /** A single location with no message says nothing that the underline does not. */
    steps: locations.length > 1 || locations[0]?.message ? locations : [],
    opensOnFunction: analysis.isFromFile,
    /** Null where the log gave none, or only a link. */
    help: help === null || isLink ? null : renderMarkdown(help),
    ruleHelpUrl: alert.ruleHelpUrl ?? (isLink ? help : null),
    /** False where the language is one in which Vetboard finds no names. */
    hasNames: codeLanguageOf(ownPathOf(finding)) !== null,
    /** Its file is stored, or GitHub may have it. */
    mayHaveSource:
      finding.hasSource ||
      (finding.localSource === null && !project.isSample && checkoutOf(finding) !== null),
    /** False for another language or rule: there is then no reading. */
    isAboutLoop: analysis.reading !== null,
    /** `lines` is by line number, and leaves out lines that hold no statement. */
    coverage: finding.coverage && {
      overall: finding.coverage,
      lines: decodeLineCoverage(finding.coverageLines ?? "", finding.startLine ?? 1),
      commitIsAssumed: finding.coverageIsAssumed,
    },
    goVersion: finding.goVersion,
    hasPerIterationVariables: hasPerIterationVariables(finding.goVersion),
    variable: analysis.variable,
    variableInferred: analysis.variableInferred,
    flaggedLine: analysis.flaggedLine,
    flaggedLineApproximate: analysis.flaggedLineApproximate,
    listing: await openingListing(finding, analysis),
    copies: await listCopies(finding),
    own: await ownVote(access, finding),
    cannotTell,
    consensus: showsConsensus ? { status, verdict, confidence } : null,
    results: isRevealed ? await resultsOf(access, finding, analysis) : null,
    /** Set by the queue, for an expert, when the finding was drawn for the audit. */
    audit: null as { answered: number; size: number } | null,
    /** The queue leaves it out, so that it does not sway an expert's answer in the audit. */
    standingRule: null as RuleInForce | null,
  };
}

async function ownVote({ project, reviewer }: Access, finding: FindingRow) {
  const vote = reviewer && (await findVote(finding.id, reviewer.id));
  if (!reviewer || !vote) return null;
  const { verdict, reason, line, tags, isStale, firstVerdict } = vote;
  return {
    verdict,
    reason,
    line,
    tags,
    isStale,
    /** What a vote that waits to be confirmed has not seen. */
    change: isStale && !isAboutOlderCode(finding) ? await changeSinceVote(finding, reviewer.id) : null,
    /** Set where the leaderboard goes by another verdict than the present one. */
    scoredVerdict: vote.firstWasBlind && firstVerdict !== verdict ? firstVerdict : null,
    holdsTwoVerdicts: holdsTwoVerdicts(vote),
    /** GitHub has refused it, which may pass. */
    isHeldUp: vote.isUnpushed && vote.pushProblem !== null && finding.issueState !== "gone",
    pushNote: pushNote(project, finding, reviewer, vote),
  };
}

async function resultsOf({ project }: Access, finding: FindingRow, { reading }: FindingAnalysis) {
  const votes = isAboutOlderCode(finding) ? [] : await countedVotesOn([finding.id]);
  const model = modelOf(project);
  const crowd = votes.filter((vote) => !vote.isExpert);
  const { weights } = scoreCrowd(model, crowd);
  return {
    reading,
    isCalibrated: model.audited >= AUDITS_TO_CALIBRATE,
    votes: votes.map((vote) => {
      const { reviewerId, name, account, isExpert, verdict, reason, line, tags } = vote;
      const weight = weights[crowd.indexOf(vote)];
      return {
        reviewerId,
        name,
        account,
        isExpert,
        verdict,
        reason,
        line,
        tags,
        odds: weight === undefined ? null : Math.exp(weight),
      };
    }),
    suggestions: isAboutOlderCode(finding) ? [] : await suggestionsOn([finding.id]),
    otherTools: await findAtSamePlace(finding.id),
    ruling: (await describeRulings([finding]))(finding),
    commentCount: await countComments(finding.id),
    cannotTell: await countCannotTell(finding.id),
    reactionCounts: finding.reactionCounts as VerdictCounts | null,
    verdictLabels: finding.verdictLabels,
  };
}
