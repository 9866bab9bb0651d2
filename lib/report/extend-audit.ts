import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { updateProject } from "@/lib/db/projects/projects";
import { validate } from "@/lib/validate";

const LARGEST_AUDIT = 10_000;

/** The draw is stored, so a larger audit keeps every finding of the smaller one. */
export async function extendAudit(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project } = await requireAccess(caller, slug, "maintainer");
  // Cutting it short after seeing the answers would bias the estimate.
  const tooSmall = `The audit already has ${project.auditSize} findings, and can only grow.`;
  const size = z.coerce.number().int().min(project.auditSize, tooSmall).max(LARGEST_AUDIT);
  const { size: auditSize } = validate(z.object({ size }), input);
  await transaction(async () => {
    await updateProject(project.id, { auditSize });
    await enqueue("recompute", project.id);
  });
}
