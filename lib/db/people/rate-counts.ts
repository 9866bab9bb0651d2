import { db } from "@/lib/db/engine/client";

/** Adds to what all processes have counted for `key` in this minute, and returns the sum. */
export async function addToRateCount(key: string, minute: number, count: number): Promise<number> {
  const [row] = await db().$queryRaw<{ count: number }[]>`
    INSERT INTO "RateCount" AS stored (key, minute, count) VALUES (${key}, ${minute}, ${count})
    ON CONFLICT (key, minute) DO UPDATE SET count = stored.count + excluded.count RETURNING count`;
  return row?.count ?? count;
}

export async function forgetRateCounts(beforeMinute: number): Promise<void> {
  await db().rateCount.deleteMany({ where: { minute: { lt: beforeMinute } } });
}
