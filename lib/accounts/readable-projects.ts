import { allMemberships } from "@/lib/db/projects/memberships";
import type { ProjectWithTracker } from "@/lib/db/projects/projects";
import type { Role } from "@/lib/finding/role";
import { type Caller, effectiveRole } from "./access";

export type ProjectWithRole = ProjectWithTracker & { role: Role | null };

export async function readableProjects(caller: Caller): Promise<ProjectWithRole[]> {
  return (await allMemberships(caller.reviewer?.id ?? null))
    .map(({ project, role }) => ({ ...project, role: effectiveRole(caller, project, role) }))
    .filter(({ isPublic, role }) => isPublic || role !== null);
}
