import { Badge } from "@/components/ui/badge";
import { type Level, severityOf } from "@/lib/finding/severity";

type Rating = {
  level?: Level | null;
  securitySeverity?: number | null;
  cwes?: string[];
  isSuppressed?: boolean;
};

const MOST_WEAKNESSES = 3;

/** What the analyzer itself made of a finding. */
export function RatingBadges({
  finding: { level, securitySeverity, cwes = [], isSuppressed },
}: {
  finding: Rating;
}) {
  if (!level && securitySeverity == null && cwes.length === 0 && !isSuppressed) return null;
  const moreWeaknesses = cwes.length > MOST_WEAKNESSES ? ` +${cwes.length - MOST_WEAKNESSES}` : "";
  return (
    <span className="inline-flex flex-wrap gap-1">
      {level && <Badge tone={level === "error" ? "caution" : "neutral"}>{level}</Badge>}
      {securitySeverity != null && (
        <Badge title="Security severity">{`${severityOf(securitySeverity)} ${securitySeverity}`}</Badge>
      )}
      {cwes.length > 0 && (
        <Badge title={cwes.join(", ")}>{cwes.slice(0, MOST_WEAKNESSES).join(", ") + moreWeaknesses}</Badge>
      )}
      {isSuppressed && <Badge>Suppressed</Badge>}
    </span>
  );
}
