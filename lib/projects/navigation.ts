import type { Caller } from "@/lib/accounts/access";
import { readableProjects } from "@/lib/accounts/readable-projects";

export type Navigation = Awaited<ReturnType<typeof describeNavigation>>;

/** What the header shows. A project that the caller cannot read is no project. */
export async function describeNavigation(caller: Caller) {
  const projects = await readableProjects(caller);
  return {
    accountName: caller.reviewer?.name ?? null,
    projects: projects.map(({ slug, role, isSample }) => ({ slug, role, isSample })),
  };
}
