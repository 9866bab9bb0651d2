import { type Caller, requireFinding } from "@/lib/accounts/access";
import { findOnBranch } from "@/lib/db/findings/on-branch";
import { branchQuery } from "@/lib/finding/filters";
import { validate } from "@/lib/validate";

/** For a reader. A link outlives its branch, so a finding that the branch does not have is given as it is stored. */
export async function requireFindingOnBranch(caller: Caller, findingId: string, input: unknown) {
  const access = await requireFinding(caller, findingId, "reader");
  const { branch } = validate(branchQuery, input);
  const onBranch = branch === undefined ? null : await findOnBranch(findingId, branch);
  return { ...access, finding: onBranch ?? access.finding };
}
