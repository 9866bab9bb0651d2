import { type Caller, requireFinding } from "@/lib/accounts/access";
import { findGuidelines } from "@/lib/db/findings/rules";
import { wordingOf } from "@/lib/finding/project-wording";

/** What the project asks about a finding, for a program that reviews it. */
export async function viewQuestion(caller: Caller, findingId: string) {
  const { project, finding } = await requireFinding(caller, findingId, "reader");
  return {
    verdicts: wordingOf(project),
    tags: project.tags,
    guidelines: await findGuidelines(project.id, finding),
  };
}
