import { db } from "./client";

type Fact = "url" | "parserVersion";

export const readFact = async (name: Fact): Promise<string | undefined> =>
  (await db().siteFact.findUnique({ where: { name } }))?.value;

export async function writeFact(name: Fact, value: string): Promise<void> {
  await db().siteFact.upsert({ where: { name }, create: { name, value }, update: { value } });
}
