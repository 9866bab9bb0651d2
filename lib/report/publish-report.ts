import { randomBytes } from "node:crypto";
import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { ticked } from "@/lib/accounts/form-values";
import { decideStatus } from "@/lib/consensus/status";
import { getProject, type Project } from "@/lib/db/projects/projects";
import { type Census, countedVotesOf, takeCensus } from "@/lib/db/reports/census";
import { deletePublication, insertPublication } from "@/lib/db/reports/publications";
import { crowdMemberIds } from "@/lib/db/votes/counted";
import { AppError } from "@/lib/errors";
import { isSettledStatus } from "@/lib/finding/status";
import { hasEveryoneVoted } from "@/lib/projects/consensus/everyone-voted";
import { type CensusFit, fitCensus } from "@/lib/projects/consensus/fit-census";
import { runHeavyWork } from "@/lib/projects/heavy-work";
import { validate } from "@/lib/validate";
import { readSome } from "./compute/readings";
import { publicFigures, type StoredFigures } from "./compute/report";
import { publishedTables } from "./published-tables";

const READING_MS = 5_000;

export const publicationId = z.string().regex(/^[0-9a-f]{16}$/, "It is not a publication's id.");

/** Stored for good: later versions must go on reading this shape. */
export type PublishedReport = StoredFigures & { project: { slug: string; isSample: boolean } };

/** Freezes the report at a public address, and returns its id. */
export async function publishReport(caller: Caller, slug: string, input: unknown): Promise<string> {
  const { project } = await requireAccess(caller, slug, "maintainer");
  const { confirmPublic } = validate(z.object({ confirmPublic: ticked }), input);
  if (!project.isPublic && !confirmPublic) {
    throw new AppError(
      "invalid_input",
      "This project is private. Tick the box to confirm that anyone may read the copy.",
    );
  }
  const id = randomBytes(8).toString("hex");
  await runHeavyWork("publish", freezeReport, { projectId: project.id, argument: id });
  return id;
}

export async function freezeReport(projectId: number, id: string): Promise<void> {
  const project = await getProject(projectId);
  const census = await takeCensus(project);
  const fitted = await fitCensus(project, census, "all");
  await decideAgain(project, census, fitted);
  await readSome(census, READING_MS);
  const figures = await publicFigures(project, census, fitted, new Date());
  const report: PublishedReport = { project: { slug: project.slug, isSample: project.isSample }, ...figures };
  await insertPublication({ id, projectId }, report, publishedTables(census, fitted));
}

export async function withdrawPublication(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project } = await requireAccess(caller, slug, "maintainer");
  await deletePublication(project.id, validate(z.object({ id: publicationId }), input).id);
}

/** Stored statuses may be waiting to be recomputed. The published ones must follow from the published votes. */
async function decideAgain(project: Project, census: Census, { fit }: CensusFit): Promise<void> {
  const members = project.isPublic ? [] : (await crowdMemberIds(project.id)).map(String);
  for (const finding of census) {
    const votes = countedVotesOf(finding);
    const voters = votes.map((vote) => vote.reviewer);
    const everyoneVoted = hasEveryoneVoted(members, voters);
    const probabilities = fit.items.get(finding.id)?.probabilities ?? {};
    Object.assign(
      finding,
      decideStatus({ votes, ruling: finding.ruling, everyoneVoted }, probabilities, project),
    );
    if (!isSettledStatus(finding.status)) finding.reading = null;
  }
}
