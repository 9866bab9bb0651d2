import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import { enqueue } from "@/lib/db/engine/jobs";
import { lockUntilCommit } from "@/lib/db/engine/leases";
import { findAudit } from "@/lib/db/findings/audit";
import { insertRound, storeOpenDraw } from "@/lib/db/findings/audit-rounds";
import { idsMatching } from "@/lib/db/reports/subjects";
import { AppError } from "@/lib/errors";
import { plainFilters } from "@/lib/finding/filters";
import { validate } from "@/lib/validate";

const LARGEST_AUDIT = 10_000;

/** None of these depends on a vote, so what they choose can be sampled like a whole project. */
const subjectFilters = z.strictObject(
  plainFilters.pick({ tool: true, kind: true, repository: true, run: true, alsoBy: true, notBy: true }).shape,
);

const HOW_MANY = "Say how many findings to draw, as a whole number.";

const drawInput = z.object({
  size: z.coerce.number(HOW_MANY).int(HOW_MANY).min(1, HOW_MANY),
  /** A query string of filters. By default, the draw is from every measured finding. */
  subject: z.string().default(""),
});

/** Adds a round to the audit, and says how many it drew. Nothing takes one back: that would bias the estimate. */
export async function drawAudit(caller: Caller, slug: string, input: unknown) {
  const { project } = await requireAccess(caller, slug, "maintainer");
  const { size, subject } = validate(drawInput, input);
  const query = new URLSearchParams(subject);
  const filters = validate(subjectFilters, Object.fromEntries(query));
  const isOfRun = filters.run !== undefined;
  return transaction(async () => {
    await lockUntilCommit(`audit:${project.id}`);
    if ((await findAudit(project)).length + size > LARGEST_AUDIT)
      throw new AppError(
        "invalid_input",
        `An audit holds at most ${LARGEST_AUDIT.toLocaleString("en-US")} findings.`,
      );
    await storeOpenDraw(project);
    const among = idsMatching(project, isOfRun ? filters : { ...filters, measured: true });
    const round = await insertRound(project, { subject: String(query) || null, isOfRun, size }, among);
    if (!round)
      throw new AppError("conflict", "Nothing is left to draw there: each finding is drawn or answered.");
    await enqueue("recompute", project.id);
    return round;
  });
}
