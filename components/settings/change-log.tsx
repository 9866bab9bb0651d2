import { History } from "lucide-react";
import { EmptyState } from "@/components/ui/empty-state";
import { formatTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { findingPath } from "@/components/ui/paths";
import { ReviewerName } from "@/components/ui/reviewer-name";
import { VerdictName } from "@/components/ui/wording";
import { formatPlace } from "@/lib/finding/place";
import { VERDICTS } from "@/lib/finding/verdict";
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
  defaultBranch: "Default branch",
  removedFindings: "Findings removed",
  trustedAuthors: "Trusted authors",
  slug: "Name",
};

const show = (value: string | null): string =>
  value === "true" ? "yes" : value === "false" ? "no" : (value ?? "none");

type Change = ChangeLog["changes"][number];

export function ChangeList({ log: { slug, changes, olderThan } }: { log: ChangeLog }) {
  if (changes.length === 0) return <EmptyState icon={History} title="Nothing has changed yet" />;
  return (
    <>
      <ol aria-label="Changes" className="card divide-y">
        {changes.map((change) => (
          <li
            key={change.id}
            className="flex flex-wrap items-baseline justify-between gap-x-6 px-4 py-2 wrap-anywhere"
          >
            <p>
              <WhatChanged slug={slug} change={change} />
            </p>
            <p className="text-xs text-muted">
              By {change.actor ? <ReviewerName {...change.actor} /> : "Vetboard"},{" "}
              {formatTime(change.createdAt)}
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

function WhatChanged({ slug, change }: { slug: string; change: Change }) {
  const { setting, before, after, member, finding } = change;
  const who = member && <ReviewerName {...member} />;
  const where = finding ? (
    <Link href={findingPath(slug, finding.id)} className="link">
      {formatPlace(finding)}
    </Link>
  ) : (
    "a finding that was removed"
  );
  switch (setting) {
    case "import":
      return `Import: ${after}`;
    case "isArchived":
      return after === "true" ? "Project archived" : "Project taken out of the archive";
    case "invitation":
      return after === null ? `Invitation as ${before} ended` : `Invitation as ${after} made`;
    case "standingRule":
      return after === null ? `Standing rule undone: ${before}` : `Standing rule made: ${after}`;
    case "ruling":
      return (
        <>
          Ruling on {where}: <Ruling value={before} /> → <Ruling value={after} />
        </>
      );
    case "rulingReason":
      return <>Reason changed for the ruling on {where}</>;
    case "removedComment":
      return (
        <>
          Comment by {who} removed from {where}
        </>
      );
    default:
      return (
        <>
          {SETTINGS[setting] ?? setting}
          {who && <> for {who}</>}
          {`: ${show(before)} → ${show(after)}`}
        </>
      );
  }
}

function Ruling({ value }: { value: string | null }) {
  const verdict = VERDICTS.find((known) => known === value);
  return verdict ? <VerdictName verdict={verdict} /> : "none";
}
