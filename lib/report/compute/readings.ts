import { inBatches } from "@/lib/collections";
import { wilsonInterval } from "@/lib/consensus/interval";
import { sum } from "@/lib/consensus/vectors";
import { findFindings } from "@/lib/db/findings/findings";
import { type Census, type CensusFinding, measuredOf } from "@/lib/db/reports/census";
import { isSettledStatus } from "@/lib/finding/status";
import { analyseFindings } from "@/lib/review/analyse-findings";
import { countWhere, recordOf, settledByVerdict } from "./figure";

const BATCH = 50;
const SUGGESTIONS = ["bug", "mitigated", "unsure"] as const;

const isUnread = ({ status, reading }: CensusFinding) => isSettledStatus(status) && reading === null;

/**
 * Makes readings that the report lacks, a batch at a time, until `milliseconds` have passed.
 * Ids are random, so their order gives a fair sample.
 */
export async function readSome(census: Census, milliseconds: number): Promise<void> {
  const deadline = Date.now() + milliseconds;
  const unread = measuredOf(census)
    .filter(isUnread)
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  for (const batch of inBatches(unread, BATCH)) {
    const analyses = await analyseFindings(await findFindings(batch.map(({ id }) => id)));
    for (const finding of batch) finding.reading = analyses.get(finding.id)?.reading?.suggestion ?? "none";
    if (Date.now() > deadline) return;
  }
}

/** Vetboard's reading against people's verdicts, on the settled findings. */
export function compareReadings(findings: CensusFinding[]) {
  const rows = recordOf(SUGGESTIONS, (reading) =>
    settledByVerdict(
      findings.filter((finding) => finding.reading === reading),
      { reading },
    ),
  );
  const total = (row: (typeof rows)["bug"]) => sum(Object.values(row).map(({ count }) => count));
  const decided = total(rows.bug) + total(rows.mitigated);
  return {
    rows,
    read: decided + total(rows.unsure),
    decided,
    notApplicable: countWhere(findings, ({ reading }) => reading === "none"),
    unread: countWhere(findings, isUnread),
    agreement: wilsonInterval(rows.bug.bug.count + rows.mitigated.mitigated.count, decided),
  };
}
