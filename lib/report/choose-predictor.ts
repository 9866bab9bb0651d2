import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { logChanges } from "@/lib/accounts/log-changes";
import { transaction } from "@/lib/db/engine/client";
import { findReviewer } from "@/lib/db/people/reviewers";
import { setPredictor } from "@/lib/db/projects/projects";
import { listModels } from "@/lib/db/reports/models";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/validate";

/** An empty name stands for the crowd. It is logged, since trying several and keeping the nicest would bias a figure. */
export async function choosePredictor(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project, reviewer } = await requireAccess(caller, slug, "maintainer");
  const { predictor } = validate(z.object({ predictor: z.string() }), input);
  const model = (await listModels(project)).find(({ name }) => name === predictor);
  if (!model && predictor !== "")
    throw new AppError("not_found", "That model has no suggestion in this project.");
  const before = project.predictorId === null ? null : await findReviewer({ id: project.predictorId });
  await transaction(async () => {
    await setPredictor(project.id, model?.id ?? null);
    await logChanges(
      { projectId: project.id, actorId: reviewer.id },
      { predictor: before?.name ?? "the crowd" },
      { predictor: model?.name ?? "the crowd" },
    );
  });
}
