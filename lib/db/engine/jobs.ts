import type { Pool } from "pg";
import PgBoss from "pg-boss";
import { z } from "zod";
import { log } from "@/lib/log";
import { connection } from "./connection";
import { jobsSchemaOf } from "./schemas";
import { execute, prepared, queryRows, raw, sql } from "./sql";

/** Each job names the one row that it is about, and reads the rest when it runs. */
export type JobSubjects = {
  /** A reviewer's id. */
  push: number;
  /** A finding's id. */
  refresh: string;
  /** A project's id. */
  sweep: number;
  labels: number;
  recompute: number;
  snapshot: number;
  prepare: number;
  index: number;
};
export type JobName = keyof JobSubjects;
export type JobHandlers = {
  [Name in JobName]: (subject: JobSubjects[Name], signal: AbortSignal) => Promise<unknown>;
};

const PROJECT_JOBS: JobName[] = ["sweep", "labels", "recompute", "snapshot", "prepare", "index"];
const JOB_NAMES: JobName[] = ["push", "refresh", ...PROJECT_JOBS];
const TICK = "tick";
const JOBS_AT_ONCE = 2;

const newBoss = (pool: Pool, schema: string, options: PgBoss.ConstructorOptions) =>
  new PgBoss({
    ...options,
    schema: jobsSchemaOf(schema),
    db: { executeSql: (text, values) => pool.query(text, values) },
  }).on("error", (err) => log.warn({ err }, "The job queue could not reach the database."));

export async function prepareQueues(pool: Pool, schema: string): Promise<PgBoss> {
  const boss = await newBoss(pool, schema, { supervise: false, schedule: false }).start();
  const existing = new Set((await boss.getQueues()).map((queue) => queue.name));
  for (const name of [...JOB_NAMES, TICK].filter((queue) => !existing.has(queue))) {
    // "short" keeps one waiting job for each key. The tick finds unfinished work again, so nothing retries.
    await boss.createQueue(name, { name, policy: "short", retryLimit: 0, expireInSeconds: 4 * 3600 });
  }
  return boss;
}

const insertedJob = z.object({ id: z.string() });

/** Inside `transaction`, the job commits with the rest. */
export async function enqueue<Name extends JobName>(
  name: Name,
  subject: JobSubjects[Name],
  delaySeconds = 0,
) {
  const executeSql = async (text: string, values: unknown[]) => ({
    rows: await queryRows(insertedJob, prepared({ text, values })),
  });
  // A job that is to run later must not stand in for one that is wanted now.
  const singletonKey = delaySeconds > 0 ? `${subject} later` : String(subject);
  const options = { singletonKey, startAfter: delaySeconds, db: { executeSql } };
  await connection().boss.send(name, { subject }, options);
}

/** Those that wait, and are about the project or one of its findings. */
export const deleteJobsAbout = (projectId: number): Promise<void> =>
  execute(sql`
    DELETE FROM ${raw(jobsSchemaOf(connection().schema))}.job WHERE state = 'created' AND (
      name = ANY(${PROJECT_JOBS}::text[]) AND data->>'subject' = ${String(projectId)}
      OR name = 'refresh' AND data->>'subject' IN (SELECT id FROM "Finding" WHERE "projectId" = ${projectId}))`);

/** Runs jobs, and `tick` once a minute on one of the workers. Returns the function that stops them. */
export async function workJobs(
  handlers: JobHandlers,
  tick: () => Promise<void>,
): Promise<() => Promise<void>> {
  const stopping = new AbortController();
  const { pool, schema } = connection();
  const boss = await newBoss(pool, schema, {
    migrate: false,
    pollingIntervalSeconds: 1,
    deleteAfterHours: 1,
  }).start();
  const logged = (name: string, work: Promise<unknown>) =>
    work.then(
      () => {},
      (err) => (stopping.signal.aborted ? undefined : log.error({ err, job: name }, "A job failed.")),
    );

  const work = <Name extends JobName>(name: Name) =>
    boss.work<{ subject: JobSubjects[Name] }>(name, { batchSize: name === "push" ? 20 : 1 }, async (jobs) => {
      await Promise.all(jobs.map((job) => logged(name, handlers[name](job.data.subject, stopping.signal))));
    });
  for (const name of JOB_NAMES) await Promise.all(Array.from({ length: JOBS_AT_ONCE }, () => work(name)));
  await boss.work(TICK, () => logged(TICK, tick()));
  await boss.schedule(TICK, "* * * * *");
  await boss.send(TICK, {});

  return async () => {
    stopping.abort();
    await boss.stop({ timeout: 5_000 });
  };
}
