import { execFile, spawn } from "node:child_process";
import { promisify } from "node:util";
import { createApiToken } from "@/lib/accounts/api-tokens";
import { ownerCaller } from "@/lib/accounts/owner";
import { auth } from "@/lib/auth/auth";
import { db } from "@/lib/db/engine/client";
import { connection } from "@/lib/db/engine/connection";
import { openDatabase } from "@/lib/db/engine/open";
import { ensureLocalReviewer, ensureLocalUser } from "@/lib/db/people/reviewers";
import { insertTracker } from "@/lib/db/trackers/trackers";
import { VERDICTS } from "@/lib/finding/verdict";
import { TRACKER } from "./items";
import { type Operation, request, scattered } from "./load";
import { freePort, newDatabase, scratchFolder, whenReady } from "./processes";

export const SLUG = "findings";
export const CLIENTS = 8;
const LIST_PAGES = 40;
const DAY_MS = 24 * 3600_000;

export type Database = "server" | "embedded";
export type Site = Awaited<ReturnType<typeof startSite>>;

/** Points this process, and the commands that it starts from now on, at an empty database. */
export async function useNewDatabase(database: Database): Promise<void> {
  for (const name of Object.keys(process.env))
    if (/^(?:GITHUB|VETBOARD)_/.test(name)) delete process.env[name];
  Object.assign(process.env, {
    DATABASE_URL: database === "server" ? await newDatabase() : "",
    VETBOARD_DATA_DIR: scratchFolder(),
    // Every request is counted, and none refused.
    VETBOARD_RATE_LIMIT: "1000000",
  });
}

export const vetboard = (...args: string[]) =>
  promisify(execFile)(process.execPath, ["bin/vetboard.js", ...args]);

export async function withDatabase<Result>(work: () => Promise<Result>): Promise<Result> {
  const close = await openDatabase();
  return work().finally(close);
}

async function signIn(name: string, role: "reviewer" | "maintainer") {
  const token = await createApiToken(await ownerCaller(), { name, role, slug: SLUG });
  const reviewer = await ensureLocalReviewer(name);
  // Only the vote of someone with a GitHub id queues a push.
  await db().reviewer.update({ where: { id: reviewer.id }, data: { githubId: reviewer.id } });
  const body = { userId: await ensureLocalUser(reviewer) };
  const { headers } = await auth().api.startLocalSession({ body, returnHeaders: true });
  const cookie = headers.getSetCookie()[0]?.split(";")[0] ?? "";
  return { token, api: { authorization: `Bearer ${token}` }, browser: { cookie } };
}

/** Its writes are held and no sweep is due, so jobs are queued and run, and none calls GitHub. */
async function tieTracker(): Promise<void> {
  const { id: projectId } = await db().project.findUniqueOrThrow({ where: { slug: SLUG } });
  const sweeps = { sweptAt: new Date(), nextSweepAt: new Date(Date.now() + DAY_MS) };
  await insertTracker({ projectId, name: TRACKER, githubId: 1, isPrivate: false, isHeld: true, ...sweeps });
}

export async function startServer() {
  const port = String(await freePort());
  const url = `http://127.0.0.1:${port}`;
  const server = await whenReady(
    spawn(process.execPath, ["bin/vetboard.js", "serve", "--port", port], {
      stdio: ["ignore", "ignore", "inherit"],
    }),
    () => request(`${url}/api/health`),
  );
  return { ...server, url };
}

/** Serves the present database, with its jobs, and returns what can be timed on it. */
export async function startSite() {
  const { ids, maintainer, voter, queuer, reader, crowd } = await withDatabase(async () => {
    const { rows } = await connection().pool.query<{ id: string }>(
      `SELECT id FROM "Finding" WHERE admission = 'accepted' ORDER BY serial`,
    );
    await tieTracker();
    const crowd = [];
    while (crowd.length < CLIENTS) crowd.push(await signIn(`voter-${11 + crowd.length}`, "reviewer"));
    return {
      ids: rows.map(({ id }) => id),
      maintainer: await signIn("maintainer", "maintainer"),
      voter: await signIn("voter-1", "reviewer"),
      queuer: await signIn("voter-2", "reviewer"),
      reader: await signIn("voter-3", "reviewer"),
      crowd,
    };
  });
  const server = await startServer();
  const { pid, url } = server;
  const page = (path: string, { browser } = reader) =>
    request(`${url}/p/${SLUG}${path}`, { headers: browser });
  const vote = (id: string, index: number, { api } = voter) => {
    const body = { verdict: VERDICTS[index % 5 === 0 ? 0 : 1] };
    return request(`${url}/api/v1/findings/${id}/vote`, { method: "PUT", headers: api, body });
  };
  let served = "";
  let listed = "";
  const findingPage = (index: number) => page(`/findings/${scattered(ids, index)}`);
  const takeTurns = (count: number, reviewers: typeof crowd): Operation => ({
    pid,
    count,
    send: async (index) => {
      const headers = reviewers[index % reviewers.length]?.api;
      served = await request(`${url}/api/v1/projects/${SLUG}/next`, { headers });
    },
    after: (index) => vote(JSON.parse(served).id, index, reviewers[index % reviewers.length]),
  });
  const operations = {
    vote: { pid, count: 1_000, send: (index) => vote(scattered(ids, index), index) },
    votes: {
      pid,
      count: 1_500,
      clients: CLIENTS,
      send: (index) => vote(scattered(ids, index), index, crowd[index % CLIENTS]),
    },
    next: takeTurns(1_000, crowd),
    alone: takeTurns(250, [queuer]),
    finding: { pid, count: 1_000, send: findingPage },
    list: {
      pid,
      count: 1_000,
      send: async (index) => {
        const nextPage = index % LIST_PAGES > 0 && /rel="next"[^>]*(\?cursor=[\w-]+)/.exec(listed)?.[1];
        if (nextPage === undefined) throw new Error("The list has no next page.");
        listed = await page(nextPage || "", queuer);
      },
    },
    report: { pid, count: 50, send: () => page("/report", maintainer) },
    leaderboard: { pid, count: 50, send: () => page("/leaderboard") },
  } satisfies Record<string, Operation>;

  const reportComputedAt = async () => {
    const report = await request(`${url}/api/v1/projects/${SLUG}/report`, { headers: maintainer.api });
    return Date.parse(JSON.parse(report).computedAt);
  };
  return { ...server, token: reader.token, operations, reportComputedAt };
}
