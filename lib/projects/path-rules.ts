// A project from before the other languages knows only Go's test and vendored paths, until a maintainer opts in.
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { classifyPath } from "@/lib/code/test-paths";
import { lockImports } from "@/lib/db/findings/imports";
import { countByPathBesidesGo, markPaths } from "@/lib/db/findings/paths";
import type { Project } from "@/lib/db/projects/projects";
import { changeLogged } from "./change-project";
import { changeAndRecompute } from "./consensus/recompute";

async function findTestAndVendoredPaths(project: Project) {
  return (await countByPathBesidesGo(project))
    .map((row) => ({ ...row, ...classifyPath(row.path, { hasGoPathsOnly: false }) }))
    .filter(({ isTest, isVendored }) => isTest || isVendored);
}

/** How many findings would leave the scope on opting in. */
export async function countLeavingScope(project: Project): Promise<number> {
  const { includesTests, includesVendored } = project;
  return (await findTestAndVendoredPaths(project))
    .filter(({ isTest, isVendored }) => (isTest && !includesTests) || (isVendored && !includesVendored))
    .reduce((sum, { inScope }) => sum + inScope, 0);
}

export async function adoptAllPathRules(caller: Caller, slug: string): Promise<void> {
  const access = await requireAccess(caller, slug, "maintainer");
  const { project } = access;
  await changeAndRecompute(project.id, async () => {
    await lockImports(project.id);
    await changeLogged(access, { hasGoPathsOnly: false });
    await markPaths(project.id, await findTestAndVendoredPaths(project));
  });
}
