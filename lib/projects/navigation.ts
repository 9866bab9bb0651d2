import type { Caller } from "@/lib/accounts/access";
import { readableProjects } from "@/lib/accounts/readable-projects";
import { voterOf } from "@/lib/accounts/voter";

export type Navigation = Awaited<ReturnType<typeof describeNavigation>>;

/** What the header shows. A project that the caller cannot read is no project. */
export async function describeNavigation(caller: Caller) {
  const projects = await readableProjects(caller);
  return {
    voter: caller.reviewer && voterOf(caller.reviewer),
    hasLinkOffer: caller.linkOffer !== undefined,
    projects: projects.map(({ slug, role, isSample }) => ({ slug, role, isSample })),
  };
}
