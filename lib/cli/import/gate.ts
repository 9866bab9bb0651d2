import { EXIT_STOPPED_BY_GATE, plainLine, print, tell } from "@/lib/cli/output";
import type { Gate, GateFinding, GatePage, GateQuery } from "@/lib/finding/gate";
import { formatPlace } from "@/lib/finding/place";
import type { ImportSummary } from "@/lib/ingest/summary";
import { recordFailure } from "./sources";

export type GateResult = { failOn: Gate; findings: GateFinding[] };

const SUBJECTS = { new: "new finding(s)", bug: "confirmed bug(s)" };

type ReadPage = (query: GateQuery) => Promise<GatePage>;

/** Nothing if there is no gate, or the import failed before it had a run. A gate that cannot be read is a failure. */
export async function readGate(
  { failOn }: { failOn?: Gate },
  summary: ImportSummary,
  runIds: number[],
  readPage: ReadPage,
): Promise<GateResult | undefined> {
  if (!failOn || (runIds.length === 0 && summary.failed.length > 0)) return undefined;
  return recordFailure(summary, "--fail-on", () => readAllPages(failOn, readPage));
}

async function readAllPages(failOn: Gate, readPage: ReadPage): Promise<GateResult> {
  const findings: GateFinding[] = [];
  let cursor: string | undefined;
  do {
    const { items, nextCursor } = await readPage({ failOn, cursor });
    findings.push(...items);
    cursor = nextCursor ?? undefined;
  } while (cursor);
  findings.sort((a, b) => (a.path ?? "").localeCompare(b.path ?? "", "en") || (a.line ?? 0) - (b.line ?? 0));
  return { failOn, findings };
}

/** After the summary, since a failed import's exit code outranks the gate's. JSON has standard output to itself. */
export function printGate({ failOn, findings }: GateResult, { json = false }: { json?: boolean }): void {
  for (const { path, line, tool, rule, url } of findings) {
    const place = formatPlace({ path, flaggedLine: line, startLine: null });
    (json ? tell : print)(plainLine(`${place} ${rule ?? tool} ${url}`));
  }
  if (findings.length === 0) return;
  tell(`The gate fails: ${findings.length} ${SUBJECTS[failOn]}.`);
  process.exitCode ||= EXIT_STOPPED_BY_GATE;
}
