import { addToRateCount, forgetRateCounts } from "@/lib/db/people/rate-counts";
import { AppError } from "@/lib/errors";
import { settings } from "@/lib/settings";
import type { Caller } from "./access";

/** Each kind's share of VETBOARD_RATE_LIMIT. Fetches of source spend the site's GitHub budget. */
const SHARES = {
  requests: 1,
  "source requests": 1 / 2,
  "fetches from GitHub": 1 / 10,
  exports: 1 / 100,
  comments: 1 / 300,
};
export type RateKind = keyof typeof SHARES;

/** A process tells the others of its count after this share of the limit, so most requests cost no write. */
const SHARED_EVERY = 0.01;

let current = { minute: 0, counts: new Map<string, { shared: number; unshared: number }>() };

/** The server sets it on every request: the client's address, or nothing for this machine itself. */
export const ADDRESS_HEADER = "x-vetboard-address";

/** Every request has already been counted for its address, so a stranger's is counted only if it is costly. */
export async function limitCaller(
  { reviewer }: Caller,
  headers: Headers,
  costlyKind?: RateKind,
): Promise<void> {
  const who = reviewer ? `account ${reviewer.id}` : headers.get(ADDRESS_HEADER);
  if (who && reviewer) await limitRate(who);
  if (who && costlyKind) await limitRate(who, costlyKind);
}

export const secondsToNextMinute = (): number => 60 - new Date().getUTCSeconds();

/** Counts one request by `who`, an account or an address, and refuses it past the minute's limit. */
export async function limitRate(who: string, kind: RateKind = "requests"): Promise<void> {
  const limit = Math.ceil(settings().rateLimit * SHARES[kind]);
  if (limit === 0) return;
  const minute = Math.floor(Date.now() / 60_000);
  if (minute !== current.minute) {
    current = { minute, counts: new Map() };
    await forgetRateCounts(minute - 1);
  }

  const key = `${kind} ${who}`;
  const count = current.counts.get(key) ?? { shared: 0, unshared: 0 };
  current.counts.set(key, count);
  if (count.shared <= limit && ++count.unshared >= limit * SHARED_EVERY) {
    const added = count.unshared;
    count.unshared = 0;
    count.shared = Math.max(await addToRateCount(key, minute, added), count.shared);
  }
  if (count.shared + count.unshared > limit) {
    throw new AppError(
      "rate_limited",
      `That is over the limit of ${limit} ${kind} a minute. Try again in ${secondsToNextMinute()} seconds.`,
    );
  }
}
