import { randomBytes } from "node:crypto";
import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { ticked } from "@/lib/accounts/form-values";
import { decideStatus } from "@/lib/consensus/status";
import { getProject, type Project } from "@/lib/db/projects/projects";
import { type Census, countedVotesOf, measuredOf, takeCensus } from "@/lib/db/reports/census";
import { deletePublication, insertPublication } from "@/lib/db/reports/publications";
import { listSources } from "@/lib/db/reports/sources";
import { crowdMemberIds } from "@/lib/db/votes/counted";
import { AppError } from "@/lib/errors";
import { isSettledStatus } from "@/lib/finding/status";
import { storable } from "@/lib/finding/text";
import { hasEveryoneVoted } from "@/lib/projects/consensus/everyone-voted";
import type { CensusFit } from "@/lib/projects/consensus/fit-census";
import { runHeavyWork } from "@/lib/projects/heavy-work";
import { validate } from "@/lib/validate";
import { LICENCES, type Licence } from "./citation";
import { readSome } from "./compute/readings";
import { publicFigures, weighCensus } from "./compute/report";
import { publishedTables, type TableName } from "./published-tables";
import type { About, PublishedReport } from "./stored-report";

const READING_MS = 5_000;
const MOST_SOURCES_SHOWN = 20;

export const publicationId = z.string().regex(/^[0-9a-f]{16}$/, "It is not a publication's id.");

const typed = (longest: number) =>
  z
    .string()
    .max(longest)
    .transform((text) => storable(text).replace(/\s+/g, " ").trim())
    .default("");

const publicationInput = z.object({
  confirmPublic: ticked,
  /** Its own confirmation: paths and messages can give code away. */
  hasPlaces: ticked,
  title: typed(200),
  authors: typed(500).transform((text) => text.split(";").flatMap((name) => name.trim() || [])),
  licence: z.preprocess((id) => id || null, z.enum(Object.keys(LICENCES) as Licence[]).nullable()),
});

/** Freezes the report at a public address, and returns its id. */
export async function publishReport(caller: Caller, slug: string, input: unknown): Promise<string> {
  const { project } = await requireAccess(caller, slug, "maintainer");
  const { confirmPublic, ...about } = validate(publicationInput, input);
  if (!project.isPublic && !confirmPublic) {
    throw new AppError(
      "invalid_input",
      "This project is private. Tick the box to confirm that anyone may read the copy.",
    );
  }
  const id = randomBytes(8).toString("hex");
  await runHeavyWork("publish", freezeReport, {
    projectId: project.id,
    argument: JSON.stringify({ id, about }),
  });
  return id;
}

export async function freezeReport(projectId: number, request: string): Promise<void> {
  const { id, about }: { id: string; about: About } = JSON.parse(request);
  const project = await getProject(projectId);
  // A copy lists only these findings, and its figures must follow from its own tables.
  const census = measuredOf(await takeCensus(project));
  const weighed = await weighCensus(project, census, "publication");
  await decideAgain(project, census, weighed.fitted);
  await readSome(census, READING_MS);
  const figures = await publicFigures(project, census, weighed, new Date());
  const sources = await listSources(project);
  const tables = await publishedTables(project, { census, ...weighed, sources, hasPlaces: about.hasPlaces });
  const report: PublishedReport = {
    project: { slug: project.slug, isSample: project.isSample },
    about,
    sources: {
      rows: sources.slice(0, MOST_SOURCES_SHOWN),
      moreRows: Math.max(0, sources.length - MOST_SOURCES_SHOWN),
    },
    tables: Object.keys(tables) as TableName[],
    ...figures,
  };
  await insertPublication({ id, projectId }, report, tables);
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
