import { VerdictBadge } from "@/components/ui/verdict";
import type { RuleInForce } from "@/lib/finding/standing-rule";

export function RuleLine({ rule: { verdict, reason } }: { rule: RuleInForce }) {
  return (
    <span title={reason ?? undefined} className="inline-flex flex-wrap items-center gap-x-1.5">
      <VerdictBadge verdict={verdict} />
      <span className="text-xs text-muted">by a standing rule</span>
    </span>
  );
}
