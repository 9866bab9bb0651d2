import { isExpertsStatus, type Status } from "./status";
import type { Verdict } from "./verdict";

/** What a finding says of the standing rule that decides it. */
export type RuleInForce = { id: number; verdict: Verdict; reason: string | null };

export type Covered = { standingRuleId: number | null; status: Status; showsConsensus: boolean };
export type RuleReader = { isExpert?: boolean; isModel?: boolean };

/**
 * An expert's vote or a ruling outranks a rule, but a reviewer learns of that only with the results. A model sees no
 * rule, since its suggestions would then depend on what experts have answered, and bias the estimates.
 */
export function shownRuleId(
  { standingRuleId, status, showsConsensus }: Covered,
  reader: RuleReader,
): number | null {
  const isOutranked = isExpertsStatus(status) && (showsConsensus || reader.isExpert);
  return isOutranked || reader.isModel ? null : standingRuleId;
}
