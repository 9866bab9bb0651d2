import { COVERAGE_TEXT } from "@/components/code/coverage-mark";
import { STATUS_TEXT } from "@/lib/finding/status";
import { clip } from "@/lib/finding/text";
import { USUAL_WORDING, type Wording } from "@/lib/finding/wording";

const MOST_NAMED = 5;

const namesOf = (texts: Record<string, { name: string }>) =>
  Object.fromEntries(Object.entries(texts).map(([value, { name }]) => [value, name]));

const FILTER_TEXT: Record<string, { title: string; values?: Record<string, string> }> = {
  branch: { title: "Branch", values: { "*": "All" } },
  run: { title: "Run" },
  change: {
    title: "Change",
    values: { new: "New", returned: "Returned", fixed: "Fixed", dropped: "No longer reported" },
  },
  new: { title: "Next to the default branch", values: { true: "New", false: "Not new" } },
  fixed: { title: "Fixes", values: { true: "Fixed", false: "Not fixed" } },
  q: { title: "Search" },
  path: { title: "Path" },
  id: { title: "Finding" },
  status: { title: "Status", values: { ...namesOf(STATUS_TEXT), settled: "Settled" } },
  verdict: { title: "Verdict" },
  kind: { title: "Kind", values: { none: "No message" } },
  repository: { title: "Repository", values: { none: "Not named" } },
  label: { title: "Label" },
  test: { title: "Test code", values: { true: "Tests", false: "Not tests" } },
  vendored: { title: "Vendored code", values: { true: "Vendored", false: "Not vendored" } },
  votedByMe: { title: "My votes", values: { true: "Voted by me", false: "Not voted by me" } },
  tool: { title: "Tool" },
  level: { title: "Level" },
  severity: { title: "Security severity" },
  cwe: { title: "Weakness" },
  coverage: { title: "Coverage", values: COVERAGE_TEXT },
  suppressed: { title: "Suppression", values: { true: "Suppressed", false: "Not suppressed" } },
  reported: { title: "Latest run", values: { true: "Still reported", false: "No longer reported" } },
  hasIssue: { title: "Issue", values: { true: "Has one", false: "Has none" } },
  inScope: { title: "Scope", values: { true: "In scope", false: "Out of scope" } },
  measured: { title: "Estimates", values: { true: "In scope or fixed", false: "Left out" } },
  alsoBy: { title: "Also reported by" },
  notBy: { title: "Not reported by" },
  copiesOf: { title: "Copies of" },
  firstCopy: { title: "Copies", values: { true: "The first of each", false: "Later ones" } },
  audit: { title: "Audit", values: { true: "Drawn", false: "Not drawn" } },
  auditRound: { title: "Round of the audit" },
  auditPlaces: { title: "Places in the audit" },
  minVotes: { title: "Votes, at least" },
  reviewedAsOf: { title: "With a vote as of" },
  settledAsOf: { title: "Settled as of" },
  reading: { title: "Reading" },
  cannotTell: { title: "Cannot tell", values: { true: "Often", false: "Seldom" } },
  standingRule: { title: "Standing rule", values: { any: "Under a rule", none: "Under no rule" } },
  scope: { title: "Queue", values: { all: "Out of scope too", project: "In scope" } },
};

export const filterTitle = (name: string): string => FILTER_TEXT[name]?.title ?? name;

export function valueText(name: string, value: string, wording: Wording = USUAL_WORDING): string {
  if (name === "alsoBy" || name === "notBy")
    return value.replace(/^tool:/, "").replace(/^run:(?=\d+$)/, "run ");
  const values = name === "verdict" ? namesOf(wording) : (FILTER_TEXT[name]?.values ?? {});
  return (Object.hasOwn(values, value) && values[value]) || value;
}

export function unknownText(names: string[]): string {
  const named = names.slice(0, MOST_NAMED).map((name) => `“${clip(name, 40)}”`);
  const what = names.length === 1 ? "is not a filter, and is" : "are not filters, and are";
  return `${named.join(", ")}${names.length > MOST_NAMED ? " and others" : ""} ${what} ignored.`;
}

export const ruleText = (tool: string, kind: string): string => `${tool} ${valueText("kind", kind)}`;
