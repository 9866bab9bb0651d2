import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { logChanges } from "@/lib/accounts/log-changes";
import { projectSlug } from "@/lib/accounts/names";
import { transaction } from "@/lib/db/engine/client";
import { renameProjectRow } from "@/lib/db/projects/projects";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/validate";

/** Returns the new name. It is for the owner, since a name that is taken would betray a private project. */
export async function renameProject(caller: Caller, slug: string, input: unknown): Promise<string> {
  const { project, reviewer } = await requireAccess(caller, slug, "owner");
  const { name = project.slug } = validate(z.object({ name: projectSlug.optional() }), input);
  return transaction(async () => {
    const old = await renameProjectRow(project.id, name);
    if (old === null)
      throw new AppError(
        "conflict",
        `Another project has the name “${name}”, or once had it. Choose another.`,
      );
    await logChanges({ projectId: project.id, actorId: reviewer.id }, { slug: old }, { slug: name });
    return name;
  });
}
