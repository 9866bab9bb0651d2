import type { Run } from "@/lib/finding/run";
import { ADVICE } from "@/lib/ingest/advice";
import { addNote, type ImportSummary } from "@/lib/ingest/summary";

/**
 * Of the findings that a run was `compared` with, those that it left out: the ones that stay open, its branch's own, and
 * those that a new branch inherited from the default.
 */
export const emptyTally = () => ({
  compared: 0,
  spared: 0,
  own: { fixed: 0, dropped: 0 },
  inherited: { fixed: 0, dropped: 0 },
});
export type Tally = ReturnType<typeof emptyTally>;

export function tellClosed(summary: ImportSummary, { tool, branch, gap }: Run, tally: Tally): void {
  const { compared, spared, own, inherited } = tally;
  if (own.fixed + own.dropped > 0)
    summary.noLongerReported = (summary.noLongerReported ?? 0) + own.fixed + own.dropped;
  if (own.fixed > 0) summary.fixed = (summary.fixed ?? 0) + own.fixed;

  const dropped = own.dropped + inherited.dropped;
  const notes = [
    inherited.fixed + inherited.dropped > 0 &&
      `On ${branch}, ${tool} leaves out ${inherited.fixed + inherited.dropped} finding(s) of the default branch (${inherited.fixed} fixed). They stay open on the default branch.`,
    dropped > Math.max(1, compared / 2) &&
      `Warning: ${tool} no longer reports ${dropped} of its ${compared} findings, and nothing shows that their code has changed. If it looked at only part of the code, import a full run to bring them back, and ${ADVICE.markPartial.command}`,
    gap === "failed" &&
      spared > 0 &&
      `The run of ${tool} is incomplete or had errors, so the ${spared} finding(s) that it left out stay open.`,
  ];
  for (const note of notes) if (note) addNote(summary, note);
}
