import { AppError } from "@/lib/errors";
import { queryString } from "@/lib/fields";
import {
  EVERY_BRANCH,
  FILTER_NAMES,
  type FilterName,
  type Filters,
  findingFilters,
  isFiltered,
  listFields,
  unknownNames,
  usesFilter,
  valuesOf,
} from "@/lib/finding/filters";
import { validate } from "@/lib/validate";

/** Why no rule may use a filter, or null if one may. A rule that followed votes would feed on its own effect. */
const REFUSALS: Record<FilterName, string | null> = {
  branch: null,
  run: null,
  change: null,
  new: null,
  fixed: null,
  q: null,
  path: null,
  id: null,
  kind: null,
  repository: null,
  label: null,
  tool: null,
  level: null,
  severity: null,
  cwe: null,
  coverage: null,
  suppressed: null,
  reported: null,
  hasIssue: null,
  test: null,
  vendored: null,
  inScope: null,
  measured: null,
  copiesOf: null,
  firstCopy: null,
  status: "votes",
  verdict: "votes",
  minVotes: "votes",
  reviewedAsOf: "votes",
  settledAsOf: "votes",
  cannotTell: "votes",
  reading: "results",
  votedByMe: "who is looking",
  alsoBy: "who is looking",
  notBy: "who is looking",
  audit: "the audit",
  auditRound: "the audit",
  auditPlaces: "the audit",
  standingRule: "other rules",
};

const refuse = (message: string) => new AppError("invalid_input", message);

/** Where a list passes over a mistake, a rule refuses it: it would cover more than was meant. */
export function readRuleFilter(text: string): { filter: string; filters: Filters } {
  const entries = [...new URLSearchParams(text.trim())];
  const [unknown] = unknownNames(findingFilters, Object.fromEntries(entries));
  if (unknown !== undefined) throw refuse(`A rule cannot use “${unknown}”, which is not a filter.`);
  const [blank] = entries.find(([, value]) => value.trim() === "") ?? [];
  if (blank) throw refuse(`The filter “${blank}” has no value.`);
  const fields = listFields(entries);
  const filters = validate(findingFilters, fields);
  const refused = FILTER_NAMES.find((name) => REFUSALS[name] && usesFilter(filters, name));
  if (refused)
    throw refuse(`A rule cannot use the filter “${refused}”, which depends on ${REFUSALS[refused]}.`);
  const isAnyBranch = valuesOf(filters.branch).includes(EVERY_BRANCH);
  if (!isFiltered(isAnyBranch ? { ...filters, branch: undefined } : filters))
    throw refuse("A rule needs a filter, or it would cover every finding.");
  return { filter: queryString(fields), filters };
}

/** These name findings that exist already, or move on to the next run's, which nobody has seen. */
const OF_THE_MOMENT: FilterName[] = ["id", "run", "new", "change"];

/** The filter that keeps a rule from being ongoing, if there is one. */
export const momentaryFilter = (filters: Filters): FilterName | undefined =>
  OF_THE_MOMENT.find((name) => usesFilter(filters, name));

/** A list is about the default branch. An ongoing rule is about all, so that a pull request's gate follows it too. */
export const reachOf = (filters: Filters, isOngoing: boolean): Filters =>
  isOngoing ? { branch: EVERY_BRANCH, ...filters } : filters;
