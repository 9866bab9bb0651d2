import type { Run } from "@/lib/finding/run";
import { addNote, type ImportSummary } from "@/lib/ingest/summary";
import type { Closed } from "./close-results";

type Outcome = {
  /** Null for the default branch. */
  branch: string | null;
  /** How many findings the run was compared with, and how many of them it left out. */
  compared: number;
  left: number;
  closed: Closed[];
};

const countFixed = (closed: Closed[]) => closed.filter(({ isFixed }) => isFixed).length;

/** Adds to the summary what a run did with the findings that it left out. */
export function tellClosed(
  summary: ImportSummary,
  { tool, gap }: Run,
  { branch, compared, left, closed }: Outcome,
): void {
  const own = closed.filter(({ earlier }) => earlier.branch === branch);
  if (own.length > 0) summary.noLongerReported = (summary.noLongerReported ?? 0) + own.length;
  if (countFixed(own) > 0) summary.fixed = (summary.fixed ?? 0) + countFixed(own);

  const inherited = closed.filter(({ earlier }) => earlier.branch !== branch);
  if (inherited.length > 0) {
    addNote(
      summary,
      `On ${branch}, ${tool} leaves out ${inherited.length} finding(s) of the default branch, of which ${countFixed(inherited)} are fixed. They stay open on the default branch.`,
    );
  }
  const dropped = closed.length - countFixed(closed);
  if (dropped > Math.max(1, compared / 2)) {
    addNote(
      summary,
      `Warning: ${tool} no longer reports ${dropped} of its ${compared} findings, and nothing shows that their code has changed. If it looked at only part of the code, import a full run to bring them back, and use --partial for such runs.`,
    );
  }
  if (gap === "failed" && left > 0) {
    addNote(
      summary,
      `The run of ${tool} is incomplete or had errors, so the ${left} finding(s) that it left out stay open.`,
    );
  }
}
