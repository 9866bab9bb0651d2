import { estimateBugs } from "@/lib/consensus/bug-estimate";
import { citableFigures } from "@/lib/consensus/figures";
import { findFindings } from "@/lib/db/findings/findings";
import { ruleTitler } from "@/lib/db/findings/rules";
import type { Project } from "@/lib/db/projects/projects";
import { type Census, type CensusFinding, countedVotesOf, measuredOf } from "@/lib/db/reports/census";
import { countLeftOut, countTags, findOftenCannotTell } from "@/lib/db/reports/report";
import { wordingOf } from "@/lib/finding/project-wording";
import { fitCensus } from "@/lib/projects/consensus/fit-census";
import { auditFigures } from "./audit";
import { breakdowns, bugsByRepository } from "./breakdowns";
import { bugHistoryOf } from "./bug-history";
import { countWhere, figure, measuredFigure, recordOf, settledByVerdict } from "./figure";
import { judgesOf } from "./judges";
import { loadEstimator } from "./precision";
import { progressOf } from "./progress";
import { compareReadings } from "./readings";
import { coveredFigure, isRuledOut, statusFigures } from "./standing-rules";

const MOST_LISTED = 10;

/** Names no file, code or person, so it can be published. */
export type PublicFigures = Awaited<ReturnType<typeof publicFigures>>;

export const loopOf = ({ id, copyKey }: CensusFinding): string => copyKey ?? id;

/** The census with its votes weighed, and the audit ready to estimate from. */
export async function weighCensus(project: Project, census: Census, use: "page" | "publication") {
  const isForPublic = use === "publication";
  const fitted = await fitCensus(project, census, isForPublic ? "all" : "audited");
  const known = { findings: measuredOf(census), answers: fitted.gold, draw: fitted.draw };
  return { fitted, estimator: await loadEstimator(project, known, isForPublic) };
}
export type Weighed = Awaited<ReturnType<typeof weighCensus>>;

export async function publicFigures(
  project: Project,
  census: Census,
  { fitted, estimator }: Weighed,
  now: Date,
) {
  const findings = census.filter(({ inScope }) => inScope);
  const measured = measuredOf(census);
  const { audit, fit } = fitted;
  const loops = new Map(measured.map((finding) => [finding.id, loopOf(finding)]));
  const { includesTests, includesVendored, threshold, agreeingVotes, crowdSettlesDesirable } = project;
  const { statuses, ruledOut } = statusFigures(findings);
  return {
    wording: wordingOf(project),
    scope: {
      findings: figure(findings.length),
      leftOut: figure(await countLeftOut(project, findings.length), { inScope: false }),
      /** Those of `leftOut` that estimates count all the same. */
      fixed: measuredFigure(measured.length - findings.length, { fixed: true }),
      /** What copies have in common. Only findings about loops name a variable. */
      unit: measured.some(({ namesVariable }) => namesVariable) ? "loop" : "snippet",
      includesTests,
      includesVendored,
      threshold,
      agreeingVotes,
      crowdSettlesDesirable,
    },
    ...citableFigures({
      loops,
      audit,
      answers: fitted.gold,
      estimate: (items) => estimateBugs(items, estimator.rounds),
      ballots: ballotsOf(measured),
      fit,
    }),
    /** Null while the predictions are the crowd's. */
    predictor: estimator.predictor,
    audit: auditFigures(fitted),
    statuses,
    standingRules: {
      /** Estimates count these like any others. */
      covered: coveredFigure(measured),
      /** Left out of `statuses`, of the votes still needed and of what waits for an expert. */
      leftOutOfProgress: ruledOut,
    },
    verdicts: settledByVerdict(findings),
    progress: progressOf(findings, now),
    bugHistory: bugHistoryOf(project, census, now),
    breakdowns: breakdowns(measured, { ...estimator, titleOf: await ruleTitler(project.id) }),
    judges: await judgesOf(measured, fitted),
    tags: await countTags(project),
    reading: compareReadings(findings),
    confirmedBugs: bugsByRepository(findings),
  };
}

function* ballotsOf(findings: CensusFinding[]): Generator<string[]> {
  for (const finding of findings) yield countedVotesOf(finding).map(({ verdict }) => verdict);
}

/** What waits for an expert, beyond the counts of contested and disputed findings. */
export async function expertWork(project: Project, census: Census) {
  const waiting = (["disputed", "contested"] as const)
    .flatMap((status) =>
      census.filter((finding) => finding.inScope && finding.status === status && !isRuledOut(finding)),
    )
    .slice(0, MOST_LISTED);
  const rows = await findFindings(waiting.map(({ id }) => id));
  const puzzling = await findOftenCannotTell(project);
  return {
    findings: rows.map(({ id, repository, path, startLine, flaggedLine, status, voteCount }) => ({
      id,
      repository,
      path,
      startLine,
      flaggedLine,
      status,
      voteCount,
    })),
    cannotTell: recordOf(["unreviewed", "open"], (status) =>
      figure(
        countWhere(puzzling, (finding) => finding.status === status),
        { cannotTell: true, status, standingRule: "none" },
      ),
    ),
  };
}
