import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { db } from "./client";
import { isAmong, prepared } from "./prepared";

const LEASE_SECONDS = 15;
const RENEW_MS = 4_000;
const POLL_MS = 100;

/**
 * Runs `work` while no other process runs work of the same name. A killed holder's lease soon lapses.
 * The signal given to `work` also aborts if the lease is lost.
 */
export async function withLease<Result>(
  name: string,
  work: (signal: AbortSignal) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const holder = randomUUID();
  while (!(await claim(name, holder))) await sleep(POLL_MS, undefined, { signal });

  const lost = new AbortController();
  const renew = async () => {
    const count = await db().$executeRaw`
      UPDATE "Lease" SET "expiresAt" = now() + make_interval(secs => ${LEASE_SECONDS})
      WHERE name = ${name} AND holder = ${holder}`;
    if (count === 0) throw new Error(`Another process took over “${name}”.`);
  };
  const renewal = setInterval(() => renew().catch((error) => lost.abort(error)), RENEW_MS);
  try {
    return await work(signal ? AbortSignal.any([signal, lost.signal]) : lost.signal);
  } finally {
    clearInterval(renewal);
    await db().lease.deleteMany({ where: { name, holder } });
  }
}

/** Resolves once no process runs work of these names. */
export async function untilFree(...names: string[]): Promise<void> {
  const held = () => prepared`SELECT 1 FROM "Lease" WHERE name ${isAmong(names)} AND "expiresAt" > now()`;
  while ((await held()).length > 0) await sleep(POLL_MS);
}

/** Others wait for the open transaction, and afterwards find that the lock has had a new holder. */
export async function lockUntilCommit(name: string): Promise<void> {
  await prepared`
    INSERT INTO "Lease" (name, holder, "expiresAt") VALUES (${name}, ${randomUUID()}, now())
    ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, "expiresAt" = excluded."expiresAt"`;
}

export const latestHolder = async (name: string): Promise<string | undefined> =>
  (await prepared<{ holder: string }>`SELECT holder FROM "Lease" WHERE name = ${name}`)[0]?.holder;

/** True for the first caller in each period of `seconds`. */
export const firstInPeriod = (name: string, seconds: number): Promise<boolean> =>
  claim(name, randomUUID(), seconds);

export async function endPeriod(name: string): Promise<void> {
  await db().lease.deleteMany({ where: { name } });
}

export async function forgetLapsedLeases(): Promise<void> {
  await db().$executeRaw`DELETE FROM "Lease" WHERE "expiresAt" < now() - interval '1 hour'`;
}

async function claim(name: string, holder: string, seconds = LEASE_SECONDS): Promise<boolean> {
  const claimed = await prepared`
    INSERT INTO "Lease" (name, holder, "expiresAt") VALUES (${name}, ${holder}, now() + make_interval(secs => ${seconds}))
    ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, "expiresAt" = excluded."expiresAt"
    WHERE "Lease"."expiresAt" < now() RETURNING name`;
  return claimed.length > 0;
}
