import { db } from "@/lib/db/engine/client";
import type { TokenBudget } from "@/lib/db/generated/client";

export const findBudget = (holder: string): Promise<TokenBudget | null> =>
  db().tokenBudget.findUnique({ where: { holder } });

export async function saveBudget(
  holder: string,
  changes: Partial<Omit<TokenBudget, "holder">>,
): Promise<void> {
  await db().tokenBudget.upsert({ where: { holder }, create: { holder, ...changes }, update: changes });
}
