// What standing rules do to the report. They take findings out of the work that is left, and out of no estimate.
import type { CensusFinding } from "@/lib/db/reports/census";
import type { Filters } from "@/lib/finding/filters";
import { STATUSES, type Status } from "@/lib/finding/status";
import { countWhere, figure, measuredFigure, recordOf } from "./figure";

const WAITING: Status[] = ["unreviewed", "open", "contested"];

/** It would be waiting for votes, but for a rule. */
export const isRuledOut = ({ hasRule, status }: CensusFinding): boolean =>
  hasRule && WAITING.includes(status);

/** The measured findings that rules cover, among those that pass `filters`. */
export const coveredFigure = (measured: CensusFinding[], filters: Filters = {}) =>
  measuredFigure(
    countWhere(measured, ({ hasRule }) => hasRule),
    { ...filters, standingRule: "any" },
  );

/** Between them, these count each finding in scope once. */
export function statusFigures(findings: CensusFinding[]) {
  const ruledOut = countWhere(findings, isRuledOut);
  return {
    statuses: recordOf(STATUSES, (status) =>
      figure(
        countWhere(findings, (finding) => finding.status === status && !isRuledOut(finding)),
        { status, ...(ruledOut > 0 && WAITING.includes(status) && { standingRule: "none" }) },
      ),
    ),
    ruledOut: figure(ruledOut, { status: WAITING, standingRule: "any" }),
  };
}
