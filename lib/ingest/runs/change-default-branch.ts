import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import { withLease } from "@/lib/db/engine/leases";
import { insertChanges } from "@/lib/db/projects/changes";
import { findDefaultBranch, hasRunOn } from "@/lib/db/runs/branches";
import { runsLease } from "@/lib/db/runs/lease";
import { AppError } from "@/lib/errors";
import { storable } from "@/lib/finding/text";
import { validate } from "@/lib/validate";
import { makeDefault, repositoryKey } from "./default-branch";

const name = z.string().max(300).transform(storable);
const choice = z.object({ repository: name.nullable(), name });

/** It waits for an import that is running. */
export async function changeDefaultBranch(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project, reviewer } = await requireAccess(caller, slug, "maintainer");
  const { repository, name } = validate(choice, input);
  const place = { projectId: project.id, repository: repositoryKey(repository) };
  await withLease(runsLease(project.id), () =>
    transaction(async () => {
      if (!(await hasRunOn(place, name)))
        throw new AppError("invalid_input", `No run is on a branch named “${name}”. Import one first.`);
      const before = (await findDefaultBranch(place))?.name ?? null;
      await makeDefault(project, { ...place, name, isChosen: true });
      if (before === name) return;
      await insertChanges([
        { projectId: project.id, actorId: reviewer.id, setting: "defaultBranch", before, after: name },
      ]);
    }),
  );
}
