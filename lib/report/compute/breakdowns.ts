import { wilsonInterval } from "@/lib/consensus/interval";
import { sum } from "@/lib/consensus/vectors";
import type { CensusFinding } from "@/lib/db/reports/census";
import { LEVELS, SEVERITIES } from "@/lib/finding/severity";
import { isSettledStatus } from "@/lib/finding/status";
import { countWhere, figure, settledByVerdict } from "./figure";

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

export type Breakdown = ReturnType<typeof breakdown>;

/** Leaves out a dimension in which no finding has a value, and the tool if there is only one. */
export const breakdowns = (findings: CensusFinding[]): Breakdown[] =>
  (Object.keys(DIMENSIONS) as Dimension[])
    .map((dimension) => breakdown(findings, dimension))
    .filter(({ dimension, rows }) =>
      dimension === "tool" ? rows.length > 1 : rows.some(({ value }) => value !== "none"),
    );

export const bugsByRepository = (findings: CensusFinding[]) => {
  const bugs = findings.filter(({ status, verdict }) => verdict === "bug" && isSettledStatus(status));
  const { rows, moreRows } = breakdown(bugs, "repository");
  return { rows: rows.map(({ value, verdicts }) => ({ repository: value, bugs: verdicts.bug })), moreRows };
};

const GRAVEST_FIRST: Partial<Record<Dimension, readonly string[]>> = { level: LEVELS, severity: SEVERITIES };

/** Unless the values have an order, the rows with the most settled findings come first. */
function breakdown(findings: CensusFinding[], dimension: Dimension) {
  const placeOf = ({ value }: { value: string }) => GRAVEST_FIRST[dimension]?.indexOf(value) ?? 0;
  const groups = groupsOf(findings, dimension)
    .map((group) => ({
      ...group,
      settled: countWhere(group.members, ({ status }) => isSettledStatus(status)),
    }))
    .sort(
      (a, b) =>
        placeOf(a) - placeOf(b) ||
        b.settled - a.settled ||
        b.members.length - a.members.length ||
        (a.value < b.value ? -1 : 1),
    );
  const rows = groups.slice(0, MOST_ROWS).map(({ value, members }) => {
    const filters = { [dimension]: value };
    const verdicts = settledByVerdict(members, filters);
    const settled = sum(Object.values(verdicts).map(({ count }) => count));
    return {
      value,
      findings: figure(members.length, filters),
      settled: figure(settled, { ...filters, status: "settled" }),
      verdicts,
      bugShare: wilsonInterval(verdicts.bug.count, settled),
    };
  });
  return { dimension, rows, moreRows: groups.length - rows.length };
}

function groupsOf(findings: CensusFinding[], dimension: Dimension) {
  const groups = new Map<string, { value: string; members: CensusFinding[] }>();
  for (const finding of findings) {
    for (const value of DIMENSIONS[dimension](finding)) {
      // These two filters ignore case.
      const key = dimension === "repository" || dimension === "tool" ? value.toLowerCase() : value;
      const group = groups.get(key) ?? { value, members: [] };
      groups.set(key, group);
      group.members.push(finding);
    }
  }
  return [...groups.values()];
}
