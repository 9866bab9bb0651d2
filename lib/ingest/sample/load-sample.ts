import { type Caller, requireOwner } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/client";
import { updateFinding } from "@/lib/db/findings";
import { withLease } from "@/lib/db/leases";
import { setStanding } from "@/lib/db/participants";
import { findProject, insertProject, type Project, updateProject } from "@/lib/db/projects";
import { ensureSimulatedReviewer, findFindingKeys, findSampleProject } from "@/lib/db/sample";
import { saveSourceFiles } from "@/lib/db/source-files";
import { lockFindings } from "@/lib/db/tallies";
import { type Candidate, pageKey } from "@/lib/finding/candidate";
import type { Report } from "@/lib/finding/report";
import { parseGoMod } from "@/lib/go/go-mod";
import { NO_REPORT } from "@/lib/ingest/columns";
import { prepare } from "@/lib/ingest/incoming";
import { storeCandidates } from "@/lib/ingest/store-candidates";
import { recordVotes } from "@/lib/review/record-votes";
import { refitProject } from "@/lib/review/refit-project";
import { MODULE_REPOSITORY, moduleFiles, moduleFindings } from "./module-findings";
import { SIMULATED_MEMBERS, type SimulatedVote, simulateHistory } from "./simulate-history";
import { snippetFindings } from "./snippet-findings";

const COMMIT = "5a3b1e0".padEnd(40, "0");
const DESCRIPTION = "Made-up Go loops, with simulated reviewers and history.";

/** Makes the sample project, unless there is one. Returns its slug. */
export async function loadSample(caller: Caller): Promise<string> {
  requireOwner(caller);
  return withLease("sample", async () => {
    const existing = await findSampleProject();
    if (existing) return existing.slug;
    const project = await transaction(createSample);
    await refitProject(project.id);
    return project.slug;
  });
}

async function createSample(): Promise<Project> {
  const project = await insertProject({ slug: await freeSlug(), description: DESCRIPTION, isSample: true });
  const files = moduleFiles();
  const wholeFiles = moduleFindings(files);
  const snippets = snippetFindings();
  const idOf = await storeReports(project, [...wholeFiles, ...snippets.map(({ report }) => report)]);

  await saveSourceFiles({ projectId: project.id, repository: MODULE_REPOSITORY, commit: COMMIT }, files);
  const { goVersion } = parseGoMod(files.get("go.mod") ?? "");
  for (const report of wholeFiles) await updateFinding(idOf(report), { hasSource: true, goVersion });

  // The owner's queue starts with what is left of the audit, so that is where the whole files go.
  const { audited, others } = simulateHistory(snippets, new Date());
  const reportsOf = (stories: typeof audited) => stories.map(({ finding }) => finding.report);
  const draw = [...reportsOf(audited), ...wholeFiles, ...reportsOf(others)];
  for (const [index, report] of draw.entries())
    await updateFinding(idOf(report), { auditDraw: index / draw.length });
  await updateProject(project.id, { auditSize: audited.length + wholeFiles.length });

  const history = [...audited, ...others].map(({ finding, votes }) => [idOf(finding.report), votes] as const);
  await storeVotes(project, new Map(history.filter(([, votes]) => votes.length > 0)));
  return project;
}

async function freeSlug(): Promise<string> {
  let slug = "sample";
  for (let attempt = 2; await findProject({ slug }); attempt++) slug = `sample-${attempt}`;
  return slug;
}

function candidateOf(part: Partial<Report>): Candidate {
  const report = { ...NO_REPORT, tool: "sample", commit: COMMIT, ...part };
  const text = { title: report.message ?? "", body: report.snippet ?? "" };
  return { key: pageKey(report), origin: "export", issue: null, text, report, problem: null };
}

/** Returns the function that gives a report's finding id. */
async function storeReports(project: Project, reports: Partial<Report>[]) {
  await storeCandidates(project.id, reports.map(candidateOf).map(prepare), []);
  const ids = new Map((await findFindingKeys(project.id)).map(({ sourceKey, id }) => [sourceKey, id]));
  return (report: Partial<Report>): string => ids.get(candidateOf(report).key) ?? "";
}

async function storeVotes(project: Project, votesOn: Map<string, SimulatedVote[]>): Promise<void> {
  const reviewerIds = new Map<string, number>();
  for (const { name, role } of SIMULATED_MEMBERS) {
    const id = await ensureSimulatedReviewer(name);
    await setStanding(project.id, id, { role });
    reviewerIds.set(name, id);
  }
  const changes = (await lockFindings([...votesOn.keys()])).flatMap((finding) =>
    (votesOn.get(finding.id) ?? []).map(({ name, at, ...choice }) => ({
      finding,
      reviewerId: reviewerIds.get(name) ?? 0,
      previous: null,
      next: { ...choice, origin: "here" as const, changedAt: at },
    })),
  );
  await recordVotes(project, changes);
}
