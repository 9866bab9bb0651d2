import { History } from "lucide-react";
import { EmptyState } from "@/components/ui/empty-state";
import { formatTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { ReviewerName } from "@/components/ui/reviewer-name";
import type { ChangeLog } from "@/lib/projects/view-changes";

const SETTINGS: Record<string, string> = {
  isPublic: "Public",
  sharesAllSource: "All source is public",
  hasGoPathsOnly: "Only Go's test and vendored paths",
  threshold: "Confidence threshold",
  agreeingVotes: "Agreeing votes",
  crowdSettlesDesirable: "The crowd settles the third verdict",
  verdictNames: "Names of the verdicts",
  tags: "Tags",
  predictor: "Predictor of the estimates",
  includesTests: "Test code in scope",
  includesVendored: "Vendored code in scope",
  privateRepositories: "Private repositories",
  tracker: "Tracker",
  isLinked: "Linked to GitHub",
  role: "Role",
  isExcluded: "Exclusion",
  invitation: "Invitation",
  defaultBranch: "Default branch",
  removedFindings: "Findings removed",
};

const show = (value: string | null): string =>
  value === "true" ? "yes" : value === "false" ? "no" : (value ?? "none");

export function ChangeList({ log: { changes, olderThan } }: { log: ChangeLog }) {
  if (changes.length === 0) return <EmptyState icon={History} title="Nothing has changed yet" />;
  return (
    <>
      <ol aria-label="Changes" className="card divide-y">
        {changes.map(({ id, createdAt, actor, member, setting, before, after }) => (
          <li
            key={id}
            className="flex flex-wrap items-baseline justify-between gap-x-6 px-4 py-2 wrap-anywhere"
          >
            <p>
              {SETTINGS[setting] ?? setting}
              {member && " for "}
              {member && <ReviewerName {...member} />}
              {`: ${show(before)} → ${show(after)}`}
            </p>
            <p className="text-xs text-muted">
              By {actor ? <ReviewerName {...actor} /> : "Vetboard"}, {formatTime(createdAt)}
            </p>
          </li>
        ))}
      </ol>
      {olderThan && (
        <Link href={`?before=${olderThan}`} className="button self-end">
          Older
        </Link>
      )}
    </>
  );
}
