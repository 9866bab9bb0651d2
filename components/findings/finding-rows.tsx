"use client";

// A client component is rendered once and sent as its props, where a server one sends every element again.
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { findingPath } from "@/components/ui/paths";
import { ConsensusLine } from "@/components/ui/verdict";
import { VerdictName } from "@/components/ui/wording";
import { formatPlace } from "@/lib/finding/place";
import type { FindingsPage } from "@/lib/review/list-findings";
import { HistoryBadges } from "./history-badges";
import { RatingBadges } from "./rating-badges";
import { RuleLine } from "./rule-line";
import { SelectBox } from "./selection";

export function FindingRows({ slug, items }: { slug: string; items: FindingsPage["items"] }) {
  return (
    <ul aria-label="Findings" className="card divide-y">
      {items.map(
        ({
          id,
          number,
          repository,
          path,
          startLine,
          flaggedLine,
          alsoAt,
          message,
          tool,
          kind,
          lineCount,
          ownVerdict,
          isOwnStale,
          cannotTell,
          consensus,
          standingRule,
          ...facts
        }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-4 gap-y-1 px-3 py-2">
            <div className="flex min-w-0 flex-1 basis-80 gap-2">
              <SelectBox id={id} place={formatPlace({ path, startLine, flaggedLine })} />
              <div className="min-w-0">
                <Link
                  href={findingPath(slug, id, facts.branch)}
                  className="font-medium wrap-anywhere hover:text-accent hover:underline"
                >
                  {formatPlace({ path, startLine, flaggedLine })}
                </Link>{" "}
                <span className="inline-flex flex-wrap items-center gap-1">
                  <HistoryBadges finding={facts} />
                  <RatingBadges finding={facts} />
                </span>
                {message && <p className="truncate">{message}</p>}
                {alsoAt && <p className="text-xs wrap-anywhere">Also at {alsoAt}</p>}
                <p className="truncate text-xs text-muted">
                  {[
                    number && `#${number}`,
                    repository,
                    [tool, kind].join(" ").trim(),
                    lineCount > 0 && countOf(lineCount, "line"),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </p>
              </div>
            </div>
            {(standingRule || consensus || ownVerdict || cannotTell) && (
              <div className="flex flex-col gap-0.5 text-xs text-muted sm:items-end">
                {standingRule && <RuleLine rule={standingRule} />}
                {consensus && !(standingRule && consensus.status === "unreviewed") && (
                  <ConsensusLine consensus={consensus} />
                )}
                {cannotTell
                  ? "You could not tell"
                  : ownVerdict && (
                      <span>
                        You voted <VerdictName verdict={ownVerdict} />
                        {isOwnStale && " on older code"}
                      </span>
                    )}
              </div>
            )}
          </li>
        ),
      )}
    </ul>
  );
}
