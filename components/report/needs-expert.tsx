import { countOf, formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page";
import { findingPath } from "@/components/ui/paths";
import { ConsensusLine } from "@/components/ui/verdict";
import { formatPlace } from "@/lib/finding/place";
import type { ProjectReport } from "@/lib/report/view-report";
import { Count } from "./count";

export function NeedsExpert({
  report: { project, statuses, needsExpert, audit },
}: {
  report: ProjectReport;
}) {
  const { slug } = project;
  const unanswered = audit.drawn.count - audit.answered.count;
  const groups = [
    { figure: statuses.disputed, text: "on which experts disagree" },
    { figure: statuses.contested, text: "that the crowd cannot settle" },
    { figure: needsExpert.cannotTell.open, text: "with votes, where several could not tell" },
    { figure: needsExpert.cannotTell.unreviewed, text: "with no vote, where several could not tell" },
    ...(unanswered > 0
      ? [{ figure: audit.drawn, text: `in the audit, with ${formatCount(unanswered)} to answer` }]
      : []),
  ].filter(({ figure }) => figure.count > 0);
  return (
    <Section title="What needs an expert" lead={groups.length === 0 && "Nothing, for now."}>
      {groups.length > 0 && (
        <ul className="flex flex-col gap-1">
          {groups.map(({ figure, text }) => (
            <li key={text}>
              <Count figure={figure} slug={slug} noun="finding" /> {text}
            </li>
          ))}
        </ul>
      )}
      {needsExpert.findings.length > 0 && (
        <ul aria-label="The first of them">
          {needsExpert.findings.map((finding) => (
            <li key={finding.id} className="flex items-center justify-between gap-3 border-t py-2 last:pb-0">
              <div className="min-w-0 wrap-anywhere">
                <Link href={findingPath(slug, finding.id)} className="link">
                  {formatPlace(finding)}
                </Link>
                <p className="text-xs text-muted">
                  {[finding.repository, countOf(finding.voteCount, "vote")].filter(Boolean).join(" · ")}
                </p>
              </div>
              <ConsensusLine consensus={{ status: finding.status, verdict: null, confidence: null }} />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
