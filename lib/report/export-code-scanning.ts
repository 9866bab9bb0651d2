import { type Caller, requireAccess } from "@/lib/accounts/access";
import type { Viewer } from "@/lib/db/findings/filters";
import { alertOf, type FindingRow } from "@/lib/db/findings/findings";
import { searchAll } from "@/lib/db/findings/search";
import { rulesInForce } from "@/lib/db/findings/standing-rules";
import { type BranchAnalysis, listAnalyses } from "@/lib/db/runs/analyses";
import { AppError } from "@/lib/errors";
import {
  EVERY_BRANCH,
  type Filters,
  findingFilters,
  type PlainFilters,
  plainFilters,
} from "@/lib/finding/filters";
import { wordingOf } from "@/lib/finding/project-wording";
import type { RuleInForce } from "@/lib/finding/standing-rule";
import { isSettledStatus } from "@/lib/finding/status";
import {
  MOST_RUNS,
  type ScannedFinding,
  writeCodeScanningLog,
} from "@/lib/formats/sarif/write-code-scanning";
import { validate } from "@/lib/validate";

const MOST_NAMED = 10;

/** Any other filter would tell a CI job about source or votes, and make GitHub close the alerts that it hid. */
const TAKEN_FILTERS = ["repository", "branch", "tool"];

const scanningQuery = findingFilters
  .superRefine((filters, context) => {
    const refuse = (name: string, message: string) =>
      context.addIssue({ code: "custom", path: [name], message });
    for (const [name, value] of Object.entries(filters)) {
      if (value !== undefined && !TAKEN_FILTERS.includes(name))
        refuse(name, `The format code-scanning takes only ${TAKEN_FILTERS.join(", ")}.`);
      else if (Array.isArray(value) || (name === "branch" && value === EVERY_BRANCH))
        refuse(name, `The format code-scanning is for one ${name}.`);
    }
  })
  .transform((filters) => plainFilters.parse(filters));

/** What one branch of one repository has now, with its verdicts. `notes` say what was left out. */
export async function exportCodeScanning(caller: Caller, slug: string, input: unknown) {
  const { project } = await requireAccess(caller, slug, "maintainer", "to read");
  const filters = validate(scanningQuery, input);
  const all = await listAnalyses(project.id, filters.branch);
  const repository = chooseRepository(all, filters);
  const wanted = all.filter(
    (analysis) =>
      analysis.repository === repository &&
      (filters.tool ?? analysis.tool).toLowerCase() === analysis.tool.toLowerCase(),
  );
  if (wanted.length === 0) throw new AppError("not_found", `${filters.tool} has no run or finding there.`);

  const viewer = { project, reviewerId: null, seesAll: true };
  const { located, unlocated } = await readReported({ ...filters, repository }, viewer);
  const analyses = wanted.map((analysis) => ({ ...analysis, findings: located.get(keyOf(analysis)) ?? [] }));
  const emptyLast = analyses.toSorted(
    (a, b) => Number(b.findings.length > 0) - Number(a.findings.length > 0),
  );
  const surplus = emptyLast.slice(MOST_RUNS);
  const notes = [
    leftOut(unlocated, "with no file, since GitHub refuses a log that has one"),
    leftOut(
      sum(surplus, ({ findings }) => findings.length),
      `of ${named(surplus.map(({ tool, category }) => (category ? `${tool} (${category})` : tool)))}, since GitHub takes ${MOST_RUNS} runs in a log`,
    ),
    leftOut(
      sum(wanted, ({ noLongerReported }) => noLongerReported),
      "that the latest runs no longer report",
    ),
    leftOut(
      sum(all, (analysis) => (analysis.repository === repository ? 0 : analysis.reported)),
      "of other repositories",
    ),
  ].flat();
  const written = analyses.filter((analysis) => !surplus.includes(analysis));
  return {
    fileName: `${slug}.sarif`,
    contentType: "application/sarif+json",
    text: writeCodeScanningLog(written, notes, wordingOf(project)),
    notes,
  };
}

/** A wrong name is refused, because GitHub takes an empty log to mean that every alert is fixed. */
function chooseRepository(analyses: BranchAnalysis[], { repository, branch }: PlainFilters): string {
  const known = [...new Set(analyses.map((analysis) => analysis.repository))];
  const where = branch === undefined ? "The default branch" : `The branch ${branch}`;
  const chosen = repository?.toLowerCase() ?? known[0];
  if (chosen === undefined || known.length === 0)
    throw new AppError("not_found", `${where} has no run or finding.`);
  if (!known.includes(chosen))
    throw new AppError("not_found", `${where} has nothing of ${repository}, only of ${named(known)}.`);
  if (repository === undefined && known.length > 1)
    throw new AppError("invalid_input", `repository: Name one of ${named(known)}.`);
  return chosen;
}

const keyOf = ({ tool, category }: Pick<FindingRow, "tool" | "category">) => JSON.stringify([tool, category]);

async function readReported(filters: Filters, viewer: Viewer) {
  const located = new Map<string, ScannedFinding[]>();
  let unlocated = 0;
  for await (const rows of searchAll({ ...filters, reported: true, sort: "oldest" }, viewer)) {
    const ruleOf = await rulesInForce(rows, viewer);
    for (const row of rows) {
      if (row.path === null) unlocated++;
      else {
        const others = located.get(keyOf(row)) ?? [];
        others.push(scanned(row, row.path, ruleOf(row)));
        located.set(keyOf(row), others);
      }
    }
  }
  return { located, unlocated };
}

function scanned(row: FindingRow, path: string, rule: RuleInForce | null): ScannedFinding {
  const { snippet: _snippet, suppressionReason: _reason, ...alert } = alertOf(row);
  return {
    ...alert,
    id: row.id,
    path,
    toolFingerprints: JSON.parse(row.toolFingerprints ?? "null"),
    decidedAs: rule?.verdict ?? (isSettledStatus(row.status) ? row.verdict : null),
  };
}

const sum = <Item>(items: Item[], sizeOf: (item: Item) => number): number =>
  items.reduce((total, item) => total + sizeOf(item), 0);

const leftOut = (count: number, which: string): string[] =>
  count === 0 ? [] : [`Left out ${count} ${count === 1 ? "finding" : "findings"} ${which}.`];

const named = (names: string[]): string =>
  names.slice(0, MOST_NAMED).join(", ") +
  (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "");
