import type { Status } from "./status";
import type { Verdict } from "./verdict";

/** What a finding says of the standing rule that decides it. */
export type RuleInForce = { id: number; verdict: Verdict; reason: string | null };

/** An expert's vote or a ruling gives one of these, and outranks any standing rule. */
const EXPERTS_STATUSES: readonly Status[] = ["expert", "disputed"];

export type Covered = { standingRuleId: number | null; status: Status };

export const ruleIdInForce = ({ standingRuleId, status }: Covered): number | null =>
  EXPERTS_STATUSES.includes(status) ? null : standingRuleId;
