import type { Caller } from "@/lib/accounts/access";
import { ownerCaller } from "@/lib/accounts/owner";
import { diskFullError } from "@/lib/db/engine/disk-full";
import { openDatabase } from "@/lib/db/engine/open";
import { AppError } from "@/lib/errors";
import { parseAgainAfterUpgrade } from "@/lib/ingest/issues/parse-again";

/** Opens the database for the length of `work`, which acts as the site's owner. */
export async function asOwner<Result>(work: (owner: Caller) => Promise<Result>): Promise<Result> {
  const close = await openDatabase().catch(explain);
  try {
    await parseAgainAfterUpgrade();
    return await work(await ownerCaller());
  } catch (error) {
    return explain(error);
  } finally {
    await close();
  }
}

function explain(error: unknown): never {
  throw error instanceof AppError ? error : (diskFullError(error) ?? error);
}
