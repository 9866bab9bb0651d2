// Sets two tools, or two runs, side by side.

import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { findAudit } from "@/lib/db/findings/audit";
import type { Project } from "@/lib/db/projects/projects";
import { listSources } from "@/lib/db/reports/sources";
import { findSubjects } from "@/lib/db/reports/subjects";
import { findRuns } from "@/lib/db/runs/listing";
import { AppError } from "@/lib/errors";
import { queryString } from "@/lib/fields";
import { type Filters, reporter } from "@/lib/finding/filters";
import { validate } from "@/lib/validate";
import { countWhere, figure } from "./compute/figure";
import { loadEstimator } from "./compute/precision";

const MOST_RUNS_OFFERED = 50;

export const comparisonQuery = z.object({
  a: reporter.describe("`tool:NAME` or `run:ID`"),
  b: reporter.describe("The other one"),
});

export type Reporters = Awaited<ReturnType<typeof listReporters>>;
export type Comparison = Awaited<ReturnType<typeof compareReporters>>;

/** What can be compared: each tool, and the latest runs. */
export async function listReporters(caller: Caller, slug: string) {
  const { project } = await requireAccess(caller, slug, "maintainer", "to read");
  const runs = (await findRuns(project.id, { limit: MOST_RUNS_OFFERED })).filter(
    ({ finishedAt }) => finishedAt,
  );
  const tools = new Map((await listSources(project)).map(({ tool }) => [tool.toLowerCase(), tool]));
  return {
    tools: Array.from(tools.values(), (tool) => ({ reporter: `tool:${tool}`, name: tool })),
    runs: runs.map((run) => ({ reporter: `run:${run.id}`, name: nameOfRun(run) })),
  };
}

/** For each side: all that it reports, what it alone reports, and what the other reports too. */
export async function compareReporters(caller: Caller, slug: string, input: unknown) {
  const { project } = await requireAccess(caller, slug, "maintainer", "to read");
  const { a, b } = validate(comparisonQuery, input);
  if (a.toLowerCase() === b.toLowerCase())
    throw new AppError("invalid_input", "Choose two different tools or runs.");
  const [first, second] = [await readSide(project, a, b), await readSide(project, b, a)];
  const findings = [...first.all, ...second.all];
  const answers = new Map(findings.flatMap(({ id, answer }) => (answer ? [[id, answer]] : [])));
  const draw = await findAudit(project);
  const drawn = new Set(draw.map(({ id }) => id));
  const { estimate } = await loadEstimator(project, { findings, answers, draw });

  const partsOf = ({ all, shared, subject, other, ...side }: typeof first) => {
    const part = (members: typeof all, filters: Filters) => ({
      findings: figure(members.length, { inScope: undefined, ...listed(filters) }),
      underRules: countWhere(members, ({ hasRule }) => hasRule),
      precision: estimate(members),
      /** For a draw from this part. */
      subject: queryString(filters),
      /** Drawn for the audit, and not answered yet. */
      waiting: countWhere(members, ({ id, answer }) => drawn.has(id) && answer === null),
    });
    return {
      ...side,
      all: part(all, subject),
      alone: part(
        all.filter(({ id }) => !shared.has(id)),
        { ...subject, notBy: other },
      ),
      shared: part(
        all.filter(({ id }) => shared.has(id)),
        { ...subject, alsoBy: other },
      ),
    };
  };
  return { a: partsOf(first), b: partsOf(second), mayHaveMoved: mayHaveMoved(first, second) };
}

/** A tool stands for its measured findings, and a run for all that it reported. */
const listed = (filters: Filters): Filters =>
  filters.run === undefined ? { ...filters, measured: true } : filters;

async function readSide(project: Project, own: string, other: string) {
  const { subject, ...described } = await describeReporter(project, own);
  const all = await findSubjects(project, listed(subject));
  const shared = await findSubjects(project, listed({ ...subject, alsoBy: other }));
  return { reporter: own, ...described, subject, other, all, shared: new Set(shared.map(({ id }) => id)) };
}

async function describeReporter(project: Project, given: string) {
  const name = given.slice(given.indexOf(":") + 1);
  if (given.startsWith("run:")) {
    const [run] = await findRuns(project.id, { id: Number(name), limit: 1 });
    if (!run) throw new AppError("invalid_input", `This project has no run ${name}.`);
    return {
      name: nameOfRun(run),
      tool: run.tool,
      commits: run.commit ? [run.commit] : [],
      subject: { run: run.id },
    };
  }
  const sources = (await listSources(project)).filter(
    ({ tool }) => tool.toLowerCase() === name.toLowerCase(),
  );
  const tool = sources[0]?.tool;
  if (tool === undefined) throw new AppError("invalid_input", `This project has no tool “${name}”.`);
  return {
    name: tool,
    tool,
    commits: [...new Set(sources.flatMap(({ commit }) => commit ?? []))],
    subject: { tool },
  };
}

type Side = { tool: string; commits: string[] };

/** Two tools meet by line numbers, which mean little on different code. Runs of one tool share findings themselves. */
const mayHaveMoved = (a: Side, b: Side): boolean =>
  a.tool.toLowerCase() !== b.tool.toLowerCase() &&
  a.commits.length > 0 &&
  b.commits.length > 0 &&
  !a.commits.some((commit) => b.commits.includes(commit));

const nameOfRun = ({ id, tool, toolVersion, branch }: Awaited<ReturnType<typeof findRuns>>[number]): string =>
  `Run ${id} (${[tool, toolVersion, branch && `on ${branch}`].filter(Boolean).join(" ")})`;
