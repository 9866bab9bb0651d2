import { type Caller, requireAccess } from "@/lib/accounts/access";
import { logChanges } from "@/lib/accounts/log-changes";
import { deleteStandingRule, listStandingRules } from "@/lib/db/findings/standing-rules";
import { AppError } from "@/lib/errors";
import { changeStandingRules } from "./apply-rules";
import { summaryOf } from "./list-rules";

/** Its findings go back to the queue with the votes that they had, unless an older rule covers them. */
export async function undoRule(caller: Caller, slug: string, id: string): Promise<void> {
  const { project, reviewer } = await requireAccess(caller, slug, "maintainer");
  await changeStandingRules(project, async () => {
    const rule = (await listStandingRules(project.id)).find((rule) => String(rule.id) === id);
    if (!rule) throw new AppError("not_found", "There is no such rule. It may have been undone already.");
    await deleteStandingRule(rule.id);
    await logChanges(
      { projectId: project.id, actorId: reviewer.id },
      { standingRule: summaryOf(project, rule) },
      { standingRule: null },
    );
  });
}
