import path from "node:path";
import { type Caller, requireOwner } from "@/lib/accounts/access";
import { filesAt } from "@/lib/checkout/import-files";
import { sourceFolder } from "@/lib/checkout/source-folder";
import { transaction } from "@/lib/db/engine/client";
import { withLease } from "@/lib/db/engine/leases";
import { updateFinding } from "@/lib/db/findings/findings";
import { lockFindings } from "@/lib/db/findings/statuses";
import { setStanding } from "@/lib/db/projects/participants";
import {
  deleteProject,
  findProject,
  getProject,
  insertProject,
  type Project,
  updateProject,
} from "@/lib/db/projects/projects";
import { ensureSimulatedReviewer, findFindingKeys, findSampleProject } from "@/lib/db/projects/sample";
import type { Alert } from "@/lib/finding/alert";
import { type Candidate, pageKey } from "@/lib/finding/candidate";
import { NO_ALERT } from "@/lib/ingest/columns";
import { importFiles } from "@/lib/ingest/import-files";
import { prepare } from "@/lib/ingest/issues/incoming";
import { storeCandidates } from "@/lib/ingest/issues/store-candidates";
import { importResults } from "@/lib/ingest/runs/import-results";
import { packageRoot } from "@/lib/package-root";
import { recomputeConsensus } from "@/lib/projects/consensus/recompute";
import { recordVotes } from "@/lib/review/record-votes";
import { moduleFindings } from "./module-findings";
import { SIMULATED_MEMBERS, type SimulatedVote, simulateHistory } from "./simulate-history";
import { snippetFindings } from "./snippet-findings";

const TOOL = "sample";
const COMMIT = "5a3b1e0".padEnd(40, "0");
const DESCRIPTION = "Made-up findings in Python, C, TypeScript and Go, with simulated reviewers and history.";

/** Makes the sample project, unless there is one. Returns its slug. */
export async function loadSample(caller: Caller): Promise<string> {
  requireOwner(caller);
  return withLease("sample", async () => {
    const existing = await findSampleProject();
    if (existing) return existing.slug;
    const project = await createSample(caller);
    await recomputeConsensus(project.id);
    return project.slug;
  });
}

/** Imports commit by themselves, so a failure is undone by deleting the project. */
async function createSample(caller: Caller): Promise<Project> {
  const project = await insertProject({ slug: await freeSlug(), description: DESCRIPTION, isSample: true });
  try {
    await importCodeBase(caller, project);
    await transaction(() => addSnippetsAndHistory(project));
    return project;
  } catch (error) {
    await deleteProject(project.id);
    throw error;
  }
}

/** The findings that come with source. They are imported first, so that they lead the list. */
async function importCodeBase(caller: Caller, { slug }: Project): Promise<void> {
  const folder = path.join(packageRoot, "lib/ingest/sample/module");
  const target = { slug, confirmsPublic: false, isSample: true };
  const code = { repository: "example/harbor", commit: COMMIT, source: sourceFolder(folder) };
  await importFiles(caller, { ...target, ...code }, filesAt(path.join(folder, "results.sarif")));
  await importResults(caller, target, { tool: TOOL, ...code, ...(await moduleFindings(code.source)) });
}

async function addSnippetsAndHistory(project: Project): Promise<void> {
  const withSource = (await findFindingKeys(project.id)).map(({ id }) => id);
  const snippets = snippetFindings();
  const idOf = await storeAlerts(
    project,
    snippets.map(({ alert }) => alert),
  );

  // The owner's queue starts with what is left of the audit, so that is where the findings with source go.
  const { audited, others } = simulateHistory(snippets, new Date());
  const idsOf = (stories: typeof audited) => stories.map(({ finding }) => idOf(finding.alert));
  const draw = [...idsOf(audited), ...withSource, ...idsOf(others)];
  for (const [index, id] of draw.entries()) await updateFinding(id, { auditDraw: index / draw.length });
  await updateProject(project.id, { auditSize: audited.length + withSource.length });

  const history = [...audited, ...others].map(({ finding, votes }) => [idOf(finding.alert), votes] as const);
  await storeVotes(await getProject(project.id), new Map(history.filter(([, votes]) => votes.length > 0)));
}

async function freeSlug(): Promise<string> {
  let slug = "sample";
  for (let attempt = 2; await findProject({ slug }); attempt++) slug = `sample-${attempt}`;
  return slug;
}

function candidateOf(part: Partial<Alert>): Candidate {
  const alert = { ...NO_ALERT, tool: TOOL, commit: COMMIT, ...part };
  const text = { title: alert.message ?? "", body: alert.snippet ?? "" };
  return { key: pageKey(alert), origin: "export", issue: null, text, alert, problem: null };
}

/** Returns the function that gives an alert's finding id. */
async function storeAlerts(project: Project, alerts: Partial<Alert>[]) {
  await storeCandidates(
    project.id,
    alerts.map((alert) => prepare(candidateOf(alert), project)),
    [],
  );
  const ids = new Map((await findFindingKeys(project.id)).map(({ sourceKey, id }) => [sourceKey, id]));
  return (alert: Partial<Alert>): string => ids.get(candidateOf(alert).key) ?? "";
}

async function storeVotes(project: Project, votesOn: Map<string, SimulatedVote[]>): Promise<void> {
  const reviewerIds = new Map<string, number>();
  for (const { name, role } of SIMULATED_MEMBERS) {
    const id = await ensureSimulatedReviewer(name);
    await setStanding(project.id, id, { role });
    reviewerIds.set(name, id);
  }
  // The crowd goes first, as it did in the story, so that its votes narrow the estimate.
  for (const role of ["reviewer", "expert"]) {
    const names = SIMULATED_MEMBERS.flatMap((member) => (member.role === role ? member.name : []));
    const changes = (await lockFindings([...votesOn.keys()])).flatMap((finding) =>
      (votesOn.get(finding.id) ?? [])
        .filter(({ name }) => names.includes(name))
        .map(({ name, at, ...choice }) => ({
          finding,
          reviewerId: reviewerIds.get(name) ?? 0,
          previous: null,
          // They come all at once, so only their times tell which were cast before the finding settled.
          next: {
            ...choice,
            origin: "here" as const,
            changedAt: at,
            firstWasOpen: false,
            isProvisional: false,
          },
        })),
    );
    await recordVotes(project, changes);
  }
}
