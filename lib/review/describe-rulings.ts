import type { RulingColumns } from "@/lib/db/findings/rulings";
import { accountKindOf } from "@/lib/db/people/account-kind";
import { findReviewers } from "@/lib/db/people/reviewers";

/** Returns the function that gives the ruling of one of these findings, with who made it and when. */
export async function describeRulings(findings: RulingColumns[]) {
  const makerIds = findings.flatMap(({ ruledById }) => ruledById ?? []);
  const makers = makerIds.length > 0 ? await findReviewers(makerIds) : [];
  return ({ ruling, rulingReason, ruledById, ruledAt }: RulingColumns) => {
    const maker = makers.find(({ id }) => id === ruledById);
    return (
      ruling && {
        verdict: ruling,
        reason: rulingReason,
        by: maker?.name ?? null,
        account: maker ? accountKindOf(maker) : null,
        at: ruledAt?.toISOString() ?? null,
      }
    );
  };
}
