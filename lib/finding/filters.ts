import { z } from "zod";
import type { ListFields } from "@/lib/fields";
import { COVERAGES } from "./coverage";
import { LEVELS, SEVERITIES } from "./severity";
import { STATUSES } from "./status";
import { VERDICTS } from "./verdict";

const text = z
  .string()
  .trim()
  .max(500)
  .regex(/^[^\0]*$/, "must not contain NUL");
const yesOrNo = z.stringbool();
const day = z.iso.date("must be a date, as YYYY-MM-DD");

/** More would make an address too long. An audit of this size gives better than ±5 points. */
export const MOST_AUDIT_PLACES = 500;
const auditPlaces = z
  .string()
  .regex(
    new RegExp(`^\\d{1,5}(,\\d{1,5}){0,${MOST_AUDIT_PLACES - 1}}$`),
    `must be up to ${MOST_AUDIT_PLACES} numbers, separated by commas`,
  );

export const SORTS = ["oldest", "newest", "path", "shortest", "longest", "most-votes", "severity"] as const;
export type Sort = (typeof SORTS)[number];

/** What a run can have done with a finding, besides reporting it again. */
export const RUN_CHANGES = ["new", "returned", "fixed", "dropped"] as const;
export type RunChange = (typeof RUN_CHANGES)[number];

/** Git allows no branch to have this name. */
export const EVERY_BRANCH = "*";

export const runId = z.coerce.number().pipe(z.int32().positive());

/** One side of a comparison. */
export const reporter = text.regex(/^(tool:.+|run:[1-9]\d{0,8})$/s, "must be tool:NAME or run:ID");

export const branchQuery = z.object({
  branch: text.optional().describe("Gives the finding's place and code on this branch, if it is there"),
});

/** Each filter with one value. */
export const plainFilters = z
  .object({
    branch: text.describe("By default, each repository's default branch. `*` gives every finding once"),
    run: runId.describe("A run's id: the findings that it reported, or with `change`, those that it changed"),
    change: z
      .enum(RUN_CHANGES)
      .describe(
        "What `run` did with it, or else the branch's latest runs. `dropped`: left out, but not fixed",
      ),
    new: yesOrNo.describe(
      "`run`, or else the branch's latest runs, reported it when the default branch did not have it",
    ),
    fixed: yesOrNo.describe("A run left it out, and its flagged code is changed or gone"),
    q: text.describe(
      "Text in the place, repository, tool, rule, message or code. `a.go:12` finds a line, and `#12` an issue",
    ),
    path: text.describe("A glob for the whole path, such as `tests/**` or `**/*.{c,h}`, or a folder"),
    id: text.describe("A finding's id"),
    status: z.enum([...STATUSES, "settled"]).describe("`settled` is `crowd` or `expert`"),
    verdict: z.enum(VERDICTS).describe("The settled verdict, or the one that the votes lean to"),
    kind: text.describe("`none` finds those without a kind"),
    repository: text,
    label: text,
    tool: text,
    level: z.enum(LEVELS),
    severity: z.enum(SEVERITIES).describe("Security severity: critical from 9, high from 7, medium from 4"),
    cwe: text.describe("Such as `CWE-89`"),
    coverage: z.enum(COVERAGES),
    suppressed: yesOrNo.describe("Suppressed in the tool's own log"),
    reported: yesOrNo.describe("`false` finds those that a later run of their tool no longer reports"),
    hasIssue: yesOrNo.describe("It has an issue that was not deleted or transferred"),
    test: yesOrNo,
    vendored: yesOrNo,
    votedByMe: yesOrNo,
    inScope: yesOrNo.describe("In the scope that the maintainers set"),
    measured: yesOrNo.describe("Estimates are about it: it is in scope, or would be if it were not fixed"),
    alsoBy: reporter.describe(
      "`tool:NAME` or `run:ID` reports it too, or has a finding at its place. For experts",
    ),
    notBy: reporter.describe("The opposite of `alsoBy`. For experts"),
    copiesOf: text.describe("A finding's id: that finding and its copies"),
    firstCopy: yesOrNo.describe(
      "No copy in scope was imported before it, nor with `measured=true` a fixed one",
    ),
    audit: yesOrNo.describe("Drawn for the audit. For experts"),
    auditRound: z
      .union([z.literal("open"), runId], "must be a round's id, or open")
      .describe("Drawn in that round of the audit. `open` is the draw that has no id yet. For experts"),
    auditPlaces: auditPlaces.describe("Places in the audit's draw, such as `1,4,9`. For experts"),
    minVotes: z.coerce
      .number()
      .pipe(z.int32().min(0))
      .describe("At least this many votes count. Needs `results=all`"),
    reviewedAsOf: day.describe(
      "It had a vote or a ruling by the end of this day, in UTC. Needs `results=all`",
    ),
    settledAsOf: day.describe(
      "It is settled, and first was by the end of this day, in UTC. Needs `results=all`",
    ),
    reading: z
      .enum(["bug", "mitigated", "unsure"])
      .describe("Vetboard's reading, which a job makes soon after an import"),
    cannotTell: yesOrNo.describe("At least two reviewers could not tell"),
    standingRule: z
      .union([z.enum(["any", "none"]), runId], "must be a standing rule's id, any or none")
      .describe("That rule covers it, even if experts have outranked the rule"),
  })
  .partial();
export type PlainFilters = z.output<typeof plainFilters>;
export type FilterName = keyof PlainFilters;
export const FILTER_NAMES = plainFilters.keyof().options;

type OneOrMore<Value> = Value | Value[];

/** A list means any of its values, and `not-NAME` none of them. */
export type Filters = {
  [Name in FilterName as Name | `not-${Name}`]?: OneOrMore<NonNullable<PlainFilters[Name]>>;
};

/** A whole page can be selected. Each search costs a scan, and Postgres keeps only 32 patterns compiled. */
export const MOST_VALUES_GIVEN = { id: 200, path: 15, q: 15, other: 100 };

function oneOrMore(name: FilterName) {
  const value = plainFilters.shape[name].unwrap();
  const most = MOST_VALUES_GIVEN[name === "id" || name === "path" || name === "q" ? name : "other"];
  const several = z.array(value).min(1).max(most, `takes at most ${most} values`);
  const error = ({ errors: [ofOne, ofSeveral], input }: z.core.$ZodRawIssue<z.core.$ZodIssueInvalidUnion>) =>
    (Array.isArray(input) ? ofSeveral : ofOne)?.[0]?.message;
  return z.union([value, several], { error }).optional();
}

type FilterShape = { [Name in keyof Filters]-?: z.ZodOptional<z.ZodType<NonNullable<Filters[Name]>>> };

export const findingFilters = z.object(
  Object.fromEntries(
    FILTER_NAMES.flatMap((name): [string, z.ZodType][] => [
      [name, oneOrMore(name)],
      [`not-${name}`, oneOrMore(name).describe(`Leaves out what \`${name}\` would give`)],
    ]),
  ) as FilterShape,
);

export const valuesOf = <Value>(given: OneOrMore<Value> | undefined): Value[] =>
  given === undefined ? [] : Array.isArray(given) ? given : [given];

/** Undefined unless there is exactly one. */
export function onlyValue<Value>(given: OneOrMore<Value> | undefined): Value | undefined {
  const values = valuesOf(given);
  return values.length === 1 ? values[0] : undefined;
}

/** It is given, to choose or to exclude. */
export const usesFilter = (filters: Filters, name: FilterName): boolean =>
  filters[name] !== undefined || filters[`not-${name}`] !== undefined;

export const isFiltered = (filters: Filters): boolean =>
  FILTER_NAMES.some((name) => usesFilter(filters, name));

/** A query as a list takes it: a filter keeps all of its values, and anything else only its last. */
export function listFields(entries: Iterable<[string, string]>): ListFields {
  const fields = new Map<string, string | string[]>();
  for (const [name, value] of entries) {
    if (value.trim() === "") continue;
    const earlier = Object.hasOwn(findingFilters.shape, name) ? valuesOf(fields.get(name)) : [];
    const values = [...new Set([...earlier, value])];
    fields.set(name, values.length === 1 ? value : values);
  }
  return Object.fromEntries(fields);
}

/** A mistyped filter would otherwise pass for one that leaves nothing out. */
export const unknownNames = (query: z.ZodObject, given: object): string[] =>
  Object.keys(given).filter((name) => !Object.hasOwn(query.shape, name));

/** How many findings come at once, unless `limit` says otherwise. */
export const USUAL_LIMITS = { api: 50, page: 25 };

export const findingQuery = findingFilters.extend({
  results: z
    .enum(["blind", "all"])
    .default("blind")
    .describe("`all` withholds nothing, and is for maintainers"),
  sort: z.enum(SORTS).default("oldest"),
  cursor: z.string().max(4096).optional(),
  limit: z.coerce.number().int().min(1).max(200).default(USUAL_LIMITS.api),
});
export type FindingQuery = z.output<typeof findingQuery>;

export const FACETS = [
  "status",
  "verdict",
  "kind",
  "repository",
  "label",
  "test",
  "vendored",
  "votedByMe",
  "tool",
  "level",
  "severity",
  "cwe",
  "coverage",
  "suppressed",
  "reported",
  "fixed",
  "standingRule",
] as const;
export type Facet = (typeof FACETS)[number];
export type FacetCounts = Record<Facet, { value: string; count: number }[]>;
