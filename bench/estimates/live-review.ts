// One made-up review, played through the real queue and report, on whichever database is open.
import type { Caller } from "@/lib/accounts/access";
import { ownerCaller } from "@/lib/accounts/owner";
import { type Random, seededRandom } from "@/lib/consensus/simulation";
import { db } from "@/lib/db/engine/client";
import { ensureLocalReviewer } from "@/lib/db/people/reviewers";
import { deleteProject, insertProject, type Project } from "@/lib/db/projects/projects";
import { importResults } from "@/lib/ingest/runs/import-results";
import { recomputeConsensus } from "@/lib/projects/consensus/recompute";
import { drawAudit } from "@/lib/report/draw-audit";
import { viewReport } from "@/lib/report/view-report";
import { castVote } from "@/lib/review/cast-vote";
import { nextFinding } from "@/lib/review/next-finding";
import { skipFinding } from "@/lib/review/skip-finding";

export type Scenario = { picksLikelyBugs?: boolean; passesOverHardOnes?: boolean; importsMidway?: boolean };

const FIRST = { findings: 160, bugShare: 0.15 };
const LATER = { findings: 80, bugShare: 0.5 };
const HARD = { share: 0.2, bugShare: 0.7, accuracy: 0.6 };
const ACCURACIES = [0.95, 0.9, 0.9, 0.85, 0.8];
const VOTES_A_TURN = 150;
const PICKS = 15;
const SECOND_DRAW = 30;

type Truth = { isBug: boolean; isHard: boolean };
type Review = {
  project: Project;
  owner: Caller;
  truths: Map<string, Truth>;
  random: Random;
  scenario: Scenario;
};

/** The crowd votes, an expert audits, the crowd votes on with gold mixed in, and the expert audits a second draw. */
export async function playReview(seed: number, scenario: Scenario) {
  const project = await insertProject({ slug: `review-${seed}`, isPublic: true });
  const review = {
    project,
    owner: await ownerCaller(),
    truths: new Map(),
    random: seededRandom(seed),
    scenario,
  };
  await importFindings(review, "first", FIRST);
  await crowdVotes(review);
  await answerAudit(review);
  if (scenario.picksLikelyBugs) await pickLikelyBugs(review);
  if (scenario.importsMidway) await importFindings(review, "later", LATER);
  const goldVotes = await crowdVotes(review);
  const midway = await checkReport(review);
  await drawAudit(review.owner, project.slug, { size: SECOND_DRAW });
  await answerAudit(review);
  const final = await checkReport(review);
  await deleteProject(project.id);
  return { midway, final, goldVotes };
}

async function importFindings({ project, owner, truths, random }: Review, tool: string, plan: typeof FIRST) {
  const results = Array.from({ length: plan.findings }, (_, index) => ({
    ...{
      path: `${tool}.py`,
      startLine: index + 1,
      endLine: index + 1,
      flaggedLine: index + 1,
      snippet: `run(${tool}${index})\n`,
    },
    ...{ message: "It runs a command.", kind: "shell", variable: null, graphs: [] },
  }));
  await importResults(
    owner,
    { slug: project.slug, confirmsPublic: true },
    { tool, repository: null, commit: null, results },
  );
  const stored = await db().finding.findMany({
    where: { projectId: project.id, tool },
    orderBy: { startLine: "asc" },
  });
  for (const { id: givenId, startLine } of stored) {
    // Ids and draws are the database's own random numbers, so they are replaced with the seed's.
    const id = `${tool}${startLine}`;
    await db().finding.updateMany({ where: { id: givenId }, data: { id, auditDraw: random() } });
    const isHard = random() < HARD.share;
    truths.set(id, { isHard, isBug: random() < (isHard ? HARD.bugShare : plan.bugShare) });
  }
}

const vote = (voter: Caller, id: string, isBug: boolean) =>
  castVote(voter, id, { verdict: isBug ? "bug" : "mitigated" });

/** Returns how many of the votes were on findings that an expert had answered. */
async function crowdVotes({ project, truths, random }: Review): Promise<number> {
  const answered = await db().finding.findMany({ where: { projectId: project.id, status: "expert" } });
  const voters = [];
  for (const [index, accuracy] of ACCURACIES.entries())
    voters.push({ accuracy, reviewer: await ensureLocalReviewer(`simulated-${index}`) });
  let goldVotes = 0;
  for (let turn = 1; turn <= VOTES_A_TURN / voters.length; turn++) {
    for (const { reviewer, accuracy } of voters) {
      const id = (await nextFinding({ reviewer }, project.slug, {}))?.id ?? "";
      const truth = truths.get(id);
      if (!truth) continue;
      await vote({ reviewer }, id, truth.isBug === random() < (truth.isHard ? HARD.accuracy : accuracy));
      goldVotes += Number(answered.some((finding) => finding.id === id));
    }
    if (turn % 10 === 0) await recomputeConsensus(project.id);
  }
  return goldVotes;
}

async function answerAudit({ project, owner, truths, scenario }: Review): Promise<void> {
  for (;;) {
    const id = (await nextFinding(owner, project.slug, { audit: "true" }))?.id ?? "";
    const truth = truths.get(id);
    if (!truth) return;
    if (scenario.passesOverHardOnes && truth.isHard) await skipFinding(owner, id, { cannotTell: true });
    else await vote(owner, id, truth.isBug);
  }
}

async function pickLikelyBugs({ project, owner, truths }: Review): Promise<void> {
  const likeliest = await db().finding.findMany({
    where: { projectId: project.id, verdict: "bug", status: { not: "expert" } },
    orderBy: [{ confidence: "desc" }, { id: "asc" }],
    take: PICKS,
  });
  for (const { id } of likeliest) await vote(owner, id, truths.get(id)?.isBug === true);
}

async function checkReport({ project, owner, truths }: Review) {
  const { bugs } = await viewReport(owner, project.slug);
  if (!bugs.available) throw new Error(`The report needs ${bugs.count} more answers.`);
  const truth = [...truths.values()].filter(({ isBug }) => isBug).length / truths.size;
  const { estimate, low, high } = bugs.share;
  return {
    covers: low <= truth && truth <= high,
    width: high - low,
    error: estimate - truth,
    saved: bugs.answersSaved,
  };
}
