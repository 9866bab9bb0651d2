import { citableFigures } from "@/lib/consensus/figures";
import { findFindings } from "@/lib/db/findings/findings";
import type { Project } from "@/lib/db/projects/projects";
import { type Census, type CensusFinding, countedVotesOf } from "@/lib/db/reports/census";
import { countLeftOut, findOftenCannotTell } from "@/lib/db/reports/report";
import { STATUSES } from "@/lib/finding/status";
import type { CensusFit } from "@/lib/projects/consensus/fit-census";
import { breakdowns, bugsByRepository } from "./breakdowns";
import { bugHistoryOf } from "./bug-history";
import { countWhere, figure, recordOf, settledByVerdict } from "./figure";
import { progressOf } from "./progress";
import { compareReadings } from "./readings";

const MOST_LISTED = 10;

/** Names no file, code or person, so it can be published. */
export type PublicFigures = Awaited<ReturnType<typeof publicFigures>>;

/** A publication may be from before bugs had a history. */
export type StoredFigures = Omit<PublicFigures, "bugHistory"> & Partial<Pick<PublicFigures, "bugHistory">>;

export const loopOf = ({ id, copyKey }: CensusFinding): string => copyKey ?? id;

export async function publicFigures(project: Project, census: Census, fitted: CensusFit, now: Date) {
  const findings = census.filter(({ inScope }) => inScope);
  const { draw, audit, passedOver, fit } = fitted;
  const loops = new Map(findings.map((finding) => [finding.id, loopOf(finding)]));
  const { includesTests, includesVendored, threshold, agreeingVotes } = project;
  return {
    scope: {
      findings: figure(findings.length),
      leftOut: figure(await countLeftOut(project, findings.length), { inScope: false }),
      /** What copies have in common. Only findings about loops name a variable. */
      unit: findings.some(({ namesVariable }) => namesVariable) ? "loop" : "snippet",
      includesTests,
      includesVendored,
      threshold,
      agreeingVotes,
    },
    ...citableFigures({ loops, audit, ballots: ballotsOf(findings), fit }),
    audit: {
      drawn: figure(draw.length, { audit: true }),
      answered: figure(
        countWhere(draw, ({ answer }) => answer !== null),
        { audit: true, status: "expert" },
      ),
      bugs: figure(
        countWhere(draw, ({ answer }) => answer === "bug"),
        { audit: true, status: "expert", verdict: "bug" },
      ),
      passedOver,
    },
    statuses: recordOf(STATUSES, (status) =>
      figure(
        countWhere(findings, (finding) => finding.status === status),
        { status },
      ),
    ),
    verdicts: settledByVerdict(findings),
    progress: progressOf(findings, now),
    bugHistory: bugHistoryOf(project, census, now),
    breakdowns: breakdowns(findings),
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
    .flatMap((status) => census.filter((finding) => finding.inScope && finding.status === status))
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
        { cannotTell: true, status },
      ),
    ),
  };
}
