import { type Caller, requireOwner } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import { withLease } from "@/lib/db/engine/leases";
import { updateFinding } from "@/lib/db/findings/findings";
import { lockFindings } from "@/lib/db/findings/statuses";
import { setStanding } from "@/lib/db/projects/participants";
import { findProject, insertProject, type Project, updateProject } from "@/lib/db/projects/projects";
import { ensureSimulatedReviewer, findFindingKeys, findSampleProject } from "@/lib/db/projects/sample";
import { saveSourceFiles } from "@/lib/db/source/source-files";
import type { Alert } from "@/lib/finding/alert";
import { type Candidate, pageKey } from "@/lib/finding/candidate";
import { parseGoMod } from "@/lib/go/go-mod";
import { NO_ALERT } from "@/lib/ingest/columns";
import { prepare } from "@/lib/ingest/issues/incoming";
import { storeCandidates } from "@/lib/ingest/issues/store-candidates";
import { recomputeConsensus } from "@/lib/projects/consensus/recompute";
import { recordVotes } from "@/lib/review/record-votes";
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
    await recomputeConsensus(project.id);
    return project.slug;
  });
}

async function createSample(): Promise<Project> {
  const project = await insertProject({ slug: await freeSlug(), description: DESCRIPTION, isSample: true });
  const files = moduleFiles();
  const wholeFiles = moduleFindings(files);
  const snippets = snippetFindings();
  const idOf = await storeAlerts(project, [...wholeFiles, ...snippets.map(({ alert }) => alert)]);

  await saveSourceFiles({ projectId: project.id, repository: MODULE_REPOSITORY, commit: COMMIT }, files);
  const { goVersion } = parseGoMod(files.get("go.mod") ?? "");
  for (const alert of wholeFiles) await updateFinding(idOf(alert), { hasSource: true, goVersion });

  // The owner's queue starts with what is left of the audit, so that is where the whole files go.
  const { audited, others } = simulateHistory(snippets, new Date());
  const alertsOf = (stories: typeof audited) => stories.map(({ finding }) => finding.alert);
  const draw = [...alertsOf(audited), ...wholeFiles, ...alertsOf(others)];
  for (const [index, alert] of draw.entries())
    await updateFinding(idOf(alert), { auditDraw: index / draw.length });
  await updateProject(project.id, { auditSize: audited.length + wholeFiles.length });

  const history = [...audited, ...others].map(({ finding, votes }) => [idOf(finding.alert), votes] as const);
  await storeVotes(project, new Map(history.filter(([, votes]) => votes.length > 0)));
  return project;
}

async function freeSlug(): Promise<string> {
  let slug = "sample";
  for (let attempt = 2; await findProject({ slug }); attempt++) slug = `sample-${attempt}`;
  return slug;
}

function candidateOf(part: Partial<Alert>): Candidate {
  const alert = { ...NO_ALERT, tool: "sample", commit: COMMIT, ...part };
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
  const changes = (await lockFindings([...votesOn.keys()])).flatMap((finding) =>
    (votesOn.get(finding.id) ?? []).map(({ name, at, ...choice }) => ({
      finding,
      reviewerId: reviewerIds.get(name) ?? 0,
      previous: null,
      // They come all at once, so only their times tell which were cast before the finding settled.
      next: { ...choice, origin: "here" as const, changedAt: at, firstWasOpen: false, isProvisional: false },
    })),
  );
  await recordVotes(project, changes);
}
