import { perConnection } from "./connection";

const REUSE_MS = 30_000;
const MOST_KEPT = 2_000;

const kept = perConnection(() => new Map<string, { countedAt: number; result: Promise<unknown> }>());

/** For a while, this process gives everyone who asks with the same key the same result. */
export function reused<Result>(keyParts: unknown[], count: () => Promise<Result>): Promise<Result> {
  const entries = kept();
  // A map is in order of insertion, so the oldest come first.
  for (const [key, { countedAt }] of entries) {
    if (Date.now() - countedAt < REUSE_MS && entries.size <= MOST_KEPT) break;
    entries.delete(key);
  }
  const key = JSON.stringify(keyParts);
  if (!entries.has(key)) {
    const result = count();
    result.catch(() => entries.delete(key));
    entries.set(key, { countedAt: Date.now(), result });
  }
  return entries.get(key)?.result as Promise<Result>;
}
