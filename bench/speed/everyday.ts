// What reviewers do all day, in a project of 2,000 findings.
import { setTimeout as sleep } from "node:timers/promises";
import { measureReviewScreen } from "@/bench/review-screen";
import { db } from "@/lib/db/engine/client";
import { connection } from "@/lib/db/engine/connection";
import { startGitea } from "./gitea";
import { makeIssues, writeIssues } from "./items";
import { millisecondsOf, rounded, type Timing, time } from "./load";
import {
  CLIENTS,
  type Database,
  type Site,
  SLUG,
  startSite,
  useNewDatabase,
  vetboard,
  withDatabase,
} from "./site";

const ITEMS = 2_000;

async function startFilledSite(database: Database): Promise<Site> {
  await useNewDatabase(database);
  await vetboard("import", writeIssues(makeIssues(ITEMS)), "--project", SLUG);
  const site = await startSite();
  const ms = await withDatabase(() =>
    millisecondsOf(async () => {
      while ((await db().analysis.count()) < ITEMS) await sleep(250);
    }),
  );
  console.log(`The job made the readings and colours in ${rounded(ms / 1000)} s.`);
  return site;
}

/** As if a reviewer had come before that job. */
async function timeUnprepared({ operations }: Site): Promise<Timing | undefined> {
  await withDatabase(() => connection().pool.query('TRUNCATE "Analysis", "Highlight"'));
  return (await time({ ...operations.finding, count: 250 }))[0];
}

const COMPARED = ["next", "alone", "vote", "votes", "finding", "list"] as const;

export async function compareWithGitea(): Promise<void> {
  const gitea = await startGitea(makeIssues(ITEMS));
  const site = await startFilledSite("server");
  const counterparts = {
    vote: { count: 300, send: gitea.react },
    votes: { count: 600, clients: CLIENTS, send: gitea.reactInCrowd },
    next: { count: 1_000, send: gitea.oldestOpen },
    alone: { count: 250, send: gitea.oldestOpen },
    finding: { count: 1_000, send: gitea.issuePage },
    list: { count: 1_000, send: gitea.listPage },
  };
  const table: Record<string, object> = {};
  for (const name of COMPARED) {
    const timings = await time(site.operations[name], { pid: gitea.pid, ...counterparts[name] });
    const [own, peer] = timings as [Timing, Timing];
    const figure = name === "votes" ? "perSecond" : "p50";
    table[name] = { ...own, ratio: rounded(own[figure] / peer[figure], 2) };
    table[`${name}, Gitea`] = peer;
  }
  console.table({ ...table, unprepared: await timeUnprepared(site) });
  await Promise.all([site.stop(), gitea.stop()]);
}

export async function measureEmbedded(): Promise<void> {
  const site = await startFilledSite("embedded");
  const table: Record<string, Timing | undefined> = {};
  for (const name of COMPARED) [table[name]] = await time(site.operations[name]);
  console.table({ ...table, unprepared: await timeUnprepared(site) });
  await site.stop();
}

export async function measureScreen(): Promise<void> {
  const site = await startFilledSite("server");
  console.table(await measureReviewScreen({ url: site.url, slug: SLUG, token: site.token }));
  await site.stop();
}
