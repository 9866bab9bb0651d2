import { COVERAGE_TEXT } from "@/components/code/coverage-mark";
import { HistoryBadges } from "@/components/findings/history-badges";
import { RatingBadges } from "@/components/findings/rating-badges";
import { RuleLine } from "@/components/findings/rule-line";
import { Badge } from "@/components/ui/badge";
import { ExternalLink } from "@/components/ui/external-link";
import { formatCommit, formatDay } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { findingPath } from "@/components/ui/paths";
import type { FindingView } from "@/lib/review/view-finding";

export function FindingHeading({ view }: { view: FindingView }) {
  const { repository, path, commit, goVersion, number, audit } = view;
  // Where the snippet is only context, the flagged lines are the finding's.
  const [startLine, endLine] = view.flaggedEndLine
    ? [view.flaggedLine, view.flaggedEndLine]
    : [view.startLine, view.endLine];
  const lines =
    startLine === null ? "" : `:${startLine}${endLine && endLine !== startLine ? `–${endLine}` : ""}`;
  const isHarmlessLoop = view.isAboutLoop && view.hasPerIterationVariables;
  const folderEnd = (path?.lastIndexOf("/") ?? -1) + 1;
  return (
    <div className="shrink-0 border-b px-3 py-1.5 compact:py-0">
      <div className="flex flex-wrap items-baseline gap-x-3 compact:flex-nowrap compact:overflow-x-auto compact:whitespace-nowrap">
        <h1 className="min-w-0 max-w-full compact:max-w-3/5 compact:shrink-0">
          <Link
            href={findingPath(view.slug, view.id, view.branch)}
            className="flex hover:underline compact:leading-6"
          >
            <span className="truncate text-muted empty:hidden max-sm:sr-only">{`${repository ? `${repository} ·\u00a0` : ""}${path?.slice(0, folderEnd) ?? ""}`}</span>
            <span className="max-w-full shrink-0 truncate font-semibold">{`${path?.slice(folderEnd) ?? "No file"}${lines}`}</span>
          </Link>
        </h1>
        <p className="flex flex-wrap items-baseline gap-x-3 text-xs text-muted compact:flex-nowrap compact:*:shrink-0 compact:[&_a]:leading-6">
          <HistoryBadges finding={view} />
          {view.isAboutLoop && !goVersion && (
            <Badge title="No go.mod is known. From Go 1.22, each iteration has its own variable">
              go version unknown
            </Badge>
          )}
          {goVersion && (
            <Badge
              tone={isHarmlessLoop ? "caution" : "neutral"}
              title="From the module's go.mod, or the file's build constraint"
            >
              {`go ${goVersion}${isHarmlessLoop ? ": each iteration has its own variable" : ""}`}
            </Badge>
          )}
          {commit && (
            <ExternalLink
              href={view.codeUrl}
            >{`${view.isUncommitted ? "changed since" : "code at"} ${formatCommit(commit)}`}</ExternalLink>
          )}
          {view.fixUrl && <ExternalLink href={view.fixUrl}>the fix</ExternalLink>}
          <span
            title={view.firstSeenCommit ? `At ${formatCommit(view.firstSeenCommit)}` : undefined}
          >{`first seen ${formatDay(view.firstSeenAt)}`}</span>
          {number !== null && <ExternalLink href={view.issueUrl}>{`issue #${number}`}</ExternalLink>}
          {view.issueIsGone && <Badge tone="caution">Issue deleted or transferred</Badge>}
          <RatingBadges finding={view} />
          {view.coverage && (
            <Badge>
              {COVERAGE_TEXT[view.coverage.overall]}
              {view.coverage.commitIsAssumed && " (commit assumed)"}
            </Badge>
          )}
          {audit && <Badge tone="accent">{`Audit: ${audit.answered} of ${audit.size} done`}</Badge>}
        </p>
      </div>
      <p
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a tap or Tab unfolds a long message
        tabIndex={0}
        title={view.message ?? undefined}
        className="wrap-anywhere -outline-offset-2 not-focus:line-clamp-3 compact:text-xs compact:not-focus:line-clamp-2 flat:not-focus:line-clamp-1"
      >
        <span className="text-muted">{`${view.tool}${view.level && view.kind ? ` ${view.kind}` : ""}: `}</span>
        {view.message ?? "flagged this code, and gave no message."}
      </p>
      {view.standingRule && (
        <p
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a tap or Tab unfolds a long reason
          tabIndex={0}
          className="py-0.5 wrap-anywhere -outline-offset-2 not-focus:line-clamp-2 compact:text-xs compact:not-focus:line-clamp-1"
        >
          <RuleLine rule={view.standingRule} /> {view.standingRule.reason}
        </p>
      )}
    </div>
  );
}
