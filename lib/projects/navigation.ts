import type { Caller } from "@/lib/accounts/access";
import { readableProjects } from "@/lib/accounts/readable-projects";
import { voterOf } from "@/lib/accounts/voter";
import { wordingOf } from "@/lib/finding/project-wording";
import { USUAL_WORDING } from "@/lib/finding/wording";

export type Navigation = Omit<Awaited<ReturnType<typeof describeNavigation>>, "wordings">;

/** What the header shows. A project that the caller cannot read is no project. */
export async function describeNavigation(caller: Caller) {
  const projects = await readableProjects(caller);
  return {
    voter: caller.reviewer && voterOf(caller.reviewer),
    hasLinkOffer: caller.linkOffer !== undefined,
    /** By project, for those that have their own. */
    wordings: new Map(
      projects.flatMap((project) => {
        const wording = wordingOf(project);
        return wording === USUAL_WORDING ? [] : [[project.slug, wording] as const];
      }),
    ),
    projects: projects.map(({ slug, role, isSample, archivedAt }) => ({
      slug,
      role,
      isSample,
      isArchived: archivedAt !== null,
    })),
  };
}
