// Locks between processes are rows, since embedded Postgres has one session. Their times are the database's.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { db, LeaseLostError, transaction } from "./client";
import { type HeldLease, surroundings, within } from "./connection";
import { execute, hasRows, prepared, queryRows, type Sql, sql } from "./sql";

const LEASE_SECONDS = 15;
const RENEW_MS = 4_000;
const POLL_MS = 100;

/**
 * Runs `work` while no other process runs work of the same name. A killed or frozen holder's lease soon lapses. From
 * the moment that another takes it, every write of `work` fails, and soon its signal aborts.
 */
export async function withLease<Result>(
  name: string,
  work: (signal: AbortSignal) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const lease = { name, holder: randomUUID() };
  while (!(await claim(lease, LEASE_SECONDS))) await sleep(POLL_MS, undefined, { signal });

  const lost = new AbortController();
  const renewal = setInterval(() => renew(lease).catch((error) => lost.abort(error)), RENEW_MS);
  const stop = signal ? AbortSignal.any([signal, lost.signal]) : lost.signal;
  try {
    return await underLeases([...heldLeases(), lease], () => work(stop));
  } catch (cause) {
    // After a long pause, the first thing to fail may be a connection that was cut meanwhile.
    const isHeld = await db().lease.count({ where: lease });
    throw isHeld ? cause : new LeaseLostError({ cause });
  } finally {
    clearInterval(renewal);
    await underLeases([], () => db().lease.deleteMany({ where: lease }));
  }
}

/** Like `withLease`, but takes the leases from their holders, whose work therefore stops. */
export async function seizingLeases<Result>(names: string[], work: () => Promise<Result>): Promise<Result> {
  const [name, ...others] = names;
  if (name === undefined) return work();
  await endPeriod(name);
  return withLease(name, () => seizingLeases(others, work));
}

export const heldLeases = (): HeldLease[] => surroundings().leases;

/** For a child process that works on behalf of the holder. */
export const underLeases = <Result>(leases: HeldLease[], work: () => Promise<Result>): Promise<Result> =>
  within({ leases }, work);

/** Call it right before a write that no transaction can take back, such as one to GitHub. */
export const requireLeases = (): Promise<void> => transaction(async () => {});

export const isAnyHeld = (...names: string[]): Promise<boolean> =>
  hasRows(sql`SELECT FROM "Lease" WHERE name = ANY(${names}::text[]) AND "expiresAt" > now()`);

/** Resolves once no process runs work of these names. */
export async function untilFree(...names: string[]): Promise<void> {
  while (await underLeases([], () => isAnyHeld(...names))) await sleep(POLL_MS);
}

/** Others wait until the open transaction ends. Each taking leaves a new holder's id in the row. */
export async function lockUntilCommit(name: string): Promise<void> {
  const taken = { holder: randomUUID(), expiresAt: new Date() };
  await db().lease.upsert({ where: { name }, create: { name, ...taken }, update: taken });
}

const holderRow = z.object({ holder: z.string() });

/** Fast path: every list asks. */
export const latestHolder = async (name: string): Promise<string | undefined> =>
  (await queryRows(holderRow, prepared(sql`SELECT holder FROM "Lease" WHERE name = ${name}`)))[0]?.holder;

/** True for the first caller in each period of `seconds`. */
export const firstInPeriod = (name: string, seconds: number): Promise<boolean> =>
  claim({ name, holder: randomUUID() }, seconds);

export async function endPeriod(name: string): Promise<void> {
  await db().lease.deleteMany({ where: { name } });
}

export const forgetLapsedLeases = (): Promise<void> =>
  execute(sql`DELETE FROM "Lease" WHERE "expiresAt" < now() - interval '1 hour'`);

const secondsFromNow = (seconds: number) => sql`now() + make_interval(secs => ${seconds})`;

const changesRow = async (statement: Sql): Promise<boolean> =>
  (await queryRows(z.object({ name: z.string() }), sql`${statement} RETURNING name`)).length > 0;

const claim = ({ name, holder }: HeldLease, seconds: number): Promise<boolean> =>
  changesRow(sql`
    INSERT INTO "Lease" AS stored (name, holder, "expiresAt") VALUES (${name}, ${holder}, ${secondsFromNow(seconds)})
    ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, "expiresAt" = excluded."expiresAt"
    WHERE stored."expiresAt" < now()`);

async function renew({ name, holder }: HeldLease): Promise<void> {
  const renewal = sql`
    UPDATE "Lease" SET "expiresAt" = ${secondsFromNow(LEASE_SECONDS)} WHERE name = ${name} AND holder = ${holder}`;
  if (!(await underLeases([], () => changesRow(renewal)))) throw new LeaseLostError();
}
