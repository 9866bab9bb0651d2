import { logChanges, type Parties } from "@/lib/accounts/log-changes";
import { log } from "@/lib/log";
import type { ImportSummary } from "./summary";

const countsOf = ({
  created,
  updated,
  noLongerReported = 0,
  coverage,
  unchanged,
  failed,
}: ImportSummary) => ({
  created,
  updated,
  "no longer reported": noLongerReported,
  "files with coverage": coverage?.files ?? 0,
  unchanged,
  failed: failed.length,
});
type Count = keyof ReturnType<typeof countsOf>;

const CHANGES: Count[] = ["created", "updated", "no longer reported", "files with coverage"];

/** Logs what `work` adds to the summary, if it changes anything. What a failed import has stored stays, so that is logged too. */
export async function loggingImport<Result>(
  parties: Parties,
  summary: ImportSummary,
  work: () => Promise<Result>,
): Promise<Result> {
  const before = countsOf(summary);
  async function writeLine(...notes: string[]) {
    const added = (name: Count) => countsOf(summary)[name] - before[name];
    if (!CHANGES.some((name) => added(name) > 0)) return;
    const counts = (Object.keys(before) as Count[])
      .filter((name) => added(name) > 0)
      .map((name) => `${added(name).toLocaleString("en-US")} ${name}`);
    await logChanges(parties, {}, { import: [...counts, ...notes].join(", ") });
  }
  const result = await work().catch(async (error) => {
    await writeLine("then stopped").catch((err) => log.debug({ err }, "A failed import was not logged."));
    throw error;
  });
  await writeLine();
  return result;
}
