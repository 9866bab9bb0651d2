import { db } from "@/lib/db/engine/client";

/** Adds to what all processes have counted for `key` in this minute, and returns the sum. */
export async function addToRateCount(key: string, minute: number, count: number): Promise<number> {
  const stored = await db().rateCount.upsert({
    where: { key_minute: { key, minute } },
    create: { key, minute, count },
    update: { count: { increment: count } },
  });
  return stored.count;
}

export async function forgetRateCounts(beforeMinute: number): Promise<void> {
  await db().rateCount.deleteMany({ where: { minute: { lt: beforeMinute } } });
}

export async function forgetRateCountsOf(keyStart: string): Promise<void> {
  await db().rateCount.deleteMany({ where: { key: { startsWith: keyStart } } });
}
