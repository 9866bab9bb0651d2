import { z } from "zod";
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

export const findingFilters = z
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
    q: text.describe("Text in the path, message or code. `#12` finds an issue number"),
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
  })
  .partial();
export type Filters = z.output<typeof findingFilters>;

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
] as const;
export type Facet = (typeof FACETS)[number];
export type FacetCounts = Record<Facet, { value: string; count: number }[]>;
