import { wilsonInterval } from "@/lib/consensus/interval";
import type { CensusFinding } from "@/lib/db/reports/census";
import { queryString } from "@/lib/fields";
import type { Filters } from "@/lib/finding/filters";
import { LEVELS, SEVERITIES } from "@/lib/finding/severity";
import { isSettledStatus } from "@/lib/finding/status";
import { countWhere, figure, MEASURED, measuredFigure, settledByVerdict } from "./figure";
import type { Estimator } from "./precision";
import { coveredFigure } from "./standing-rules";

const MOST_ROWS = 100;

/** By the name of the filter that lists a row's findings. */
const DIMENSIONS = {
  tool: (finding) => [finding.tool],
  kind: (finding) => [finding.kind ?? "none"],
  level: (finding) => (finding.level ? [finding.level] : []),
  severity: (finding) => (finding.severity ? [finding.severity] : []),
  cwe: (finding) => finding.cwes ?? [],
  repository: (finding) => [finding.repository ?? "none"],
} satisfies Record<string, (finding: CensusFinding) => string[]>;
export type Dimension = keyof typeof DIMENSIONS;

const CAN_BE_AUDITED: Dimension[] = ["tool", "kind", "repository"];
const GRAVEST_FIRST: Partial<Record<Dimension, readonly string[]>> = { level: LEVELS, severity: SEVERITIES };

export type Breakdown = ReturnType<typeof breakdowns>[number];

/** A rule is named by its tool too, since two tools may use one id. */
type Group = { value: string; tool: string | null; members: CensusFinding[] };
type Lookups = Pick<Estimator, "estimate"> & { titleOf(rule: { tool: string; kind: string }): string | null };

/** Leaves out a dimension in which no finding has a value, and the tool if there is only one. */
export const breakdowns = (measured: CensusFinding[], lookups: Lookups) =>
  (Object.keys(DIMENSIONS) as Dimension[]).flatMap((dimension) => {
    const groups = groupsOf(measured, dimension);
    if (dimension === "tool" ? groups.length < 2 : groups.every(({ value }) => value === "none")) return [];
    const rows = groups.slice(0, MOST_ROWS).map((group) => rowOf(group, dimension, lookups));
    return [{ dimension, rows, moreRows: groups.length - rows.length }];
  });

export function bugsByRepository(findings: CensusFinding[]) {
  const bugs = findings.filter(({ status, verdict }) => verdict === "bug" && isSettledStatus(status));
  const groups = groupsOf(bugs, "repository");
  const rows = groups.slice(0, MOST_ROWS).map(({ value: repository, members }) => ({
    repository,
    bugs: figure(members.length, { repository, status: "settled", verdict: "bug" }),
  }));
  return { rows, moreRows: groups.length - rows.length };
}

function rowOf({ value, tool, members }: Group, dimension: Dimension, { estimate, titleOf }: Lookups) {
  const filters: Filters = { ...(tool !== null && { tool }), [dimension]: value };
  const verdicts = settledByVerdict(members, { ...MEASURED, ...filters });
  const settled = countWhere(members, ({ status }) => isSettledStatus(status));
  return {
    value,
    tool,
    title: tool === null ? null : titleOf({ tool, kind: value }),
    findings: measuredFigure(members.length, filters),
    settled: measuredFigure(settled, { ...filters, status: "settled" }),
    verdicts,
    underRules: coveredFigure(members, filters),
    /** Among the settled findings. It is no estimate, since the easy ones settle first. */
    bugShare: wilsonInterval(verdicts.bug.count, settled),
    precision: estimate(members),
    /** For a draw from this row. */
    subject: CAN_BE_AUDITED.includes(dimension) ? queryString(filters) : null,
  };
}

/** Unless the values have an order, the largest groups come first. */
function groupsOf(findings: CensusFinding[], dimension: Dimension): Group[] {
  const groups = new Map<string, Group>();
  for (const finding of findings) {
    const tool = dimension === "kind" ? finding.tool : null;
    for (const value of DIMENSIONS[dimension](finding)) {
      // These two filters ignore case.
      const name = dimension === "repository" || dimension === "tool" ? value.toLowerCase() : value;
      const key = tool === null ? name : `${tool.toLowerCase()}\0${name}`;
      const group = groups.get(key) ?? { value, tool, members: [] };
      groups.set(key, group);
      group.members.push(finding);
    }
  }
  const placeOf = ({ value }: Group) => GRAVEST_FIRST[dimension]?.indexOf(value) ?? 0;
  return [...groups.values()].sort(
    (a, b) => placeOf(a) - placeOf(b) || b.members.length - a.members.length || (a.value < b.value ? -1 : 1),
  );
}
