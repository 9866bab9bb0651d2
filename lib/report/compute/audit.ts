import { groupBy } from "@/lib/collections";
import { type DrawnFinding, findAudit } from "@/lib/db/findings/audit";
import { listRounds } from "@/lib/db/findings/audit-rounds";
import type { Scope } from "@/lib/db/findings/scope";
import type { Filters } from "@/lib/finding/filters";
import type { CensusFit } from "@/lib/projects/consensus/fit-census";
import { countWhere, measuredFigure } from "./figure";

export function auditFigures({ draw, passedOver }: CensusFit) {
  const drawn = (test: (finding: CensusFit["draw"][number]) => boolean, filters: Filters = {}) =>
    measuredFigure(countWhere(draw, test), { audit: true, ...filters });
  return {
    drawn: drawn(() => true),
    answered: drawn(({ answer }) => answer !== null, { status: "expert" }),
    bugs: drawn(({ answer }) => answer === "bug", { status: "expert", verdict: "bug" }),
    passedOver,
  };
}

const progressOf = (draw: DrawnFinding[]) => ({
  drawn: draw.length,
  answered: countWhere(draw, ({ answer }) => answer !== null),
  disputed: countWhere(draw, ({ isDisputed }) => isDisputed),
});

/** Each round as it stands now, oldest first. The open draw has no id and no date yet. */
export async function viewRounds(project: Scope) {
  const draws = groupBy(await findAudit(project), ({ round }) => round);
  const rounds = [
    ...(await listRounds(project.id)),
    { id: null, subject: null, createdAt: null, isAutomatic: true },
  ];
  return rounds.flatMap(({ id, subject, createdAt, isAutomatic }, index) => {
    const draw = draws.get(id);
    const filters = Object.fromEntries(new URLSearchParams(subject ?? ""));
    const isOfLaterFindings = isAutomatic && index > 0;
    return draw ? [{ id, createdAt, filters, isOfLaterFindings, ...progressOf(draw) }] : [];
  });
}
