import type { Scope } from "@/lib/db/findings/scope";
import type { Census } from "@/lib/db/reports/census";
import { isSettledStatus } from "@/lib/finding/status";
import { countWhere, figure } from "./figure";
import { Timeline } from "./timeline";

const IS_BUG = { status: "settled", verdict: "bug" } as const;

/** The history of what is a confirmed bug today. One that is only no longer reported is neither open nor fixed. */
export function bugHistoryOf(project: Scope, census: Census, now: Date) {
  const bugs = census.filter(
    ({ status, verdict, inScope, fixedAt }) =>
      verdict === "bug" && isSettledStatus(status) && (inScope || fixedAt !== null),
  );
  const timeline = new Timeline({ open: 0, fixed: 0 }, now);
  for (const { firstSeenAt, fixedAt } of bugs) {
    timeline.add("open", Math.min(firstSeenAt, fixedAt ?? Infinity));
    if (fixedAt === null) continue;
    timeline.add("open", fixedAt, -1);
    timeline.add("fixed", fixedAt);
  }
  const fixed = countWhere(bugs, ({ fixedAt }) => fixedAt !== null);
  return {
    points: timeline.points(),
    open: figure(bugs.length - fixed, IS_BUG),
    // Being fixed takes a finding out of the scope, so the rest of the scope is spelled out.
    fixed: figure(fixed, {
      ...IS_BUG,
      inScope: false,
      fixed: true,
      ...(!project.includesTests && { test: false }),
      ...(!project.includesVendored && { vendored: false }),
    }),
  };
}
