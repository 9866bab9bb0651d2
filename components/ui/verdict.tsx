import { Bug, Rocket, ShieldCheck } from "lucide-react";
import type { Consensus } from "@/lib/consensus/status";
import { isSettledStatus, STATUS_TEXT } from "@/lib/finding/status";
import type { Verdict } from "@/lib/finding/verdict";
import { Badge } from "./badge";
import { formatConfidence } from "./format";
import { VerdictName } from "./wording";

const ICONS = { bug: Bug, mitigated: ShieldCheck, desirable: Rocket };

export function VerdictIcon({ verdict, size = 13 }: { verdict: Verdict; size?: number }) {
  const Icon = ICONS[verdict];
  return <Icon size={size} className="shrink-0" />;
}

export function VerdictBadge({ verdict }: { verdict: Verdict }) {
  return (
    <Badge tone={verdict}>
      <VerdictIcon verdict={verdict} />
      <VerdictName verdict={verdict} />
    </Badge>
  );
}

/** How a finding stands, in a few words. */
export function ConsensusLine({ consensus: { status, verdict, confidence } }: { consensus: Consensus }) {
  const { name, meaning } = STATUS_TEXT[status];
  const chance = confidence === null ? "" : formatConfidence(confidence);
  if (verdict && isSettledStatus(status)) {
    return (
      <span className="inline-flex flex-wrap items-center gap-x-1.5">
        <VerdictBadge verdict={verdict} />
        <span className="text-xs text-muted">
          {status === "expert" ? "by experts" : `by the crowd, ${chance}`}
        </span>
      </span>
    );
  }
  return (
    <span className="inline-flex flex-wrap items-center gap-x-1.5">
      <Badge tone={status === "contested" || status === "disputed" ? "caution" : "neutral"} title={meaning}>
        {name}
      </Badge>
      {verdict && (
        <span className="text-xs text-muted">
          leans to <VerdictName verdict={verdict} />, {chance}
        </span>
      )}
    </span>
  );
}
