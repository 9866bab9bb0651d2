import { setTimeout as sleep } from "node:timers/promises";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { connection } from "@/lib/db/engine/connection";
import { firstInTier } from "@/lib/db/findings/queue";
import { recomputeConsensus } from "@/lib/projects/consensus/recompute";
import { publishReport } from "@/lib/report/publish-report";
import { refreshSnapshots } from "@/lib/report/snapshots";
import { fillProject } from "./big-project";
import { millisecondsOf, request, rounded, time } from "./load";
import { childrenOf, peakMegabytesOf } from "./processes";
import { type Site, SLUG, startSite, useNewDatabase, withDatabase } from "./site";

const FINDINGS = 180_000;
const TIMED = ["vote", "next", "finding", "list", "report", "leaderboard"] as const;
const GIVE_UP_MS = 180_000;

export async function measureScale(): Promise<void> {
  const tenth = await measureAt(FINDINGS / 10);
  const whole = await measureAt(FINDINGS);
  const rows = Object.entries(whole).map(([name, value]) => [
    name,
    { tenth: tenth[name], whole: value, ratio: rounded(value / (tenth[name] ?? 0), 2) },
  ]);
  console.table(Object.fromEntries(rows));
}

async function measureAt(findings: number): Promise<Record<string, number>> {
  const secondsOf = async (work: () => Promise<unknown>) => rounded((await millisecondsOf(work)) / 1000);
  await useNewDatabase("server");
  const figures: Record<string, number> = await withDatabase(async () => {
    const id = await fillProject(findings);
    const recompute = await secondsOf(() => recomputeConsensus(id));
    await connection().pool.query("VACUUM ANALYZE");
    await connection().pool.query("CHECKPOINT");
    return {
      findings,
      votes: await db().vote.count(),
      "first recompute s": recompute,
      "report and leaderboard s": await secondsOf(() => refreshSnapshots(id)),
    };
  });

  const site = await startSite();
  let jobMegabytes = 0;
  const watch = setInterval(() => {
    jobMegabytes = Math.max(jobMegabytes, ...childrenOf(site.pid).map(peakMegabytesOf));
  }, 200);
  // By turns, so that votes keep the jobs coming and each operation meets them at several points of their cycle.
  const timings = await time(...TIMED.map((name) => site.operations[name]));
  for (const [index, name] of TIMED.entries())
    Object.assign(figures, { [`${name} p50`]: timings[index]?.p50, [`${name} p95`]: timings[index]?.p95 });
  figures["longest lag s"] = await longestLag(site);
  let publication = "";
  figures["publish s"] = await withDatabase(() =>
    secondsOf(async () => (publication = await publishReport(await ownerCaller(), SLUG, {}))),
  );
  figures["download votes s"] = await secondsOf(() =>
    request(`${site.url}/published/${publication}/votes.csv`),
  );
  clearInterval(watch);
  Object.assign(figures, { "web process MB": peakMegabytesOf(site.pid), "job process MB": jobMegabytes });
  await site.stop();
  figures["queue behind test code p50"] = await withDatabase(() => timeBehindTestCode(findings));
  return figures;
}

/** Half of real findings are in test code. Nobody reviews them, so they end up at the head of the queue. */
async function timeBehindTestCode(findings: number): Promise<number> {
  await db().finding.updateMany({
    where: { number: { lte: findings / 2 } },
    data: { isTest: true, status: "unreviewed", priority: 1_000 },
  });
  await connection().pool.query("VACUUM ANALYZE");
  const project = await db().project.findUniqueOrThrow({ where: { slug: SLUG } });
  // This tier does not pass over copies too, so it times the one thing.
  const send = () =>
    firstInTier("heldBackUnopened", { project, reviewerId: 1, seesAll: false }, { filters: {}, except: [] });
  const [timing] = await time({ pid: process.pid, count: 250, send });
  return timing?.p50 ?? 0;
}

/** The age of the oldest vote that the report lacks, while votes arrive through one whole cycle of renewal. */
async function longestLag({ operations, reportComputedAt }: Site): Promise<number> {
  const started = Date.now();
  const seen = new Set<number>();
  let longest = 0;
  for (let index = operations.vote.count; seen.size < 2 && Date.now() - started < GIVE_UP_MS; index++) {
    await operations.vote.send(index);
    const computedAt = await reportComputedAt();
    if (computedAt > started) seen.add(computedAt);
    longest = Math.max(longest, Date.now() - Math.max(computedAt, started));
    await sleep(250);
  }
  return rounded(longest / 1000);
}
