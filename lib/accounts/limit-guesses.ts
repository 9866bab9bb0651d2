import { hash } from "node:crypto";
import { isIPv6 } from "node:net";
import { addToRateCount, forgetRateCounts, forgetRateCountsOf } from "@/lib/db/people/rate-counts";
import { AppError } from "@/lib/errors";
import { ADDRESS_HEADER } from "./limit-rate";

const PERIOD_MINUTES = 10;

/** Wrong passwords in one period. One address cannot use up a name's, so it cannot lock that member out elsewhere. */
const LIMITS = { nameAtAddress: 10, address: 50, name: 50 };

/** A digest, since people type their password into the wrong field. */
const keyOf = (name: string): string => `guesses at ${hash("sha256", name.toLowerCase())}`;

/**
 * Runs `isRight`, unless too many guesses were wrong. A name that nobody has is counted like any other. A guess is
 * counted before it is checked, so that many at once get no further.
 */
export async function limitGuesses(
  name: string,
  headers: Headers,
  isRight: () => Promise<boolean>,
): Promise<boolean> {
  const network = networkOf(headers.get(ADDRESS_HEADER) ?? "");
  const limits = new Map([
    [`${keyOf(name)} from ${network}`, LIMITS.nameAtAddress],
    [`guesses from ${network}`, LIMITS.address],
    [keyOf(name), LIMITS.name],
  ]);
  const minute = Math.floor(Date.now() / 60_000);
  // Counts of past minutes are forgotten, so a period's is kept under the minute at which it ends.
  const end = minute - (minute % PERIOD_MINUTES) + PERIOD_MINUTES;
  await forgetRateCounts(minute - 1);
  for (const [key, limit] of limits) {
    if ((await addToRateCount(key, end, 1)) <= limit) continue;
    const wait = end - minute === 1 ? "a minute" : `${end - minute} minutes`;
    throw new AppError(
      "rate_limited",
      `There have been too many wrong passwords. Try again in ${wait}, or use a sign-in link.`,
    );
  }
  if (!(await isRight())) return false;
  for (const key of limits.keys()) await addToRateCount(key, end, -1);
  return true;
}

/** Guesses at an old password say nothing about a new one. */
export const forgetGuesses = (name: string): Promise<void> => forgetRateCountsOf(keyOf(name));

/** Whoever has one IPv6 address has all that share its first four groups. */
function networkOf(address: string): string {
  if (!isIPv6(address) || address.includes(".")) return address;
  const [head = [], tail = []] = address.split("::").map((part) => part.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16).toString(16))
    .join(":");
}
