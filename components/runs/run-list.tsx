import { History } from "lucide-react";
import { ActiveFilters } from "@/components/findings/active-filters";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { findingsPath, runsPath, withQuery } from "@/components/ui/paths";
import type { Fields } from "@/lib/fields";
import type { RunsPage } from "@/lib/finding/run-record";
import { RunCard } from "./run-card";

type Props = { slug: string; page: RunsPage; query: Fields; isMaintainer: boolean };

export function RunList({ slug, page: { items, nextCursor }, query, isMaintainer }: Props) {
  const { branch, cursor, limit } = query;
  return (
    <>
      {items.some(({ state }) => state === "running") && <AutoRefresh />}
      {branch && (
        <div className="flex flex-wrap items-center gap-3">
          <ActiveFilters filters={{ branch }} pathWith={() => runsPath(slug)} />
          <Link href={findingsPath(slug, { branch })} className="link">
            Its findings
          </Link>
        </div>
      )}
      {items.length > 0 ? (
        <div className="card divide-y">
          {items.map((run) => (
            <RunCard key={run.id} slug={slug} run={run}>
              {isMaintainer && run.counts.new > 0 && run.state !== "running" && (
                <Link
                  href={withQuery(`/p/${slug}/runs/remove`, { run: run.id })}
                  className="underline hover:text-ink"
                >
                  Remove its findings…
                </Link>
              )}
            </RunCard>
          ))}
        </div>
      ) : (
        <EmptyState icon={History} title={branch || cursor ? "No run matches" : "No runs yet"}>
          <p>Each SARIF log or scan that is imported becomes a run. A tracker's issues do not.</p>
        </EmptyState>
      )}
      <nav aria-label="Pages" className="flex gap-2">
        {cursor && (
          <Link href={runsPath(slug, { branch, limit })} className="button">
            Newest runs
          </Link>
        )}
        {nextCursor && (
          <Link href={runsPath(slug, { branch, limit, cursor: nextCursor })} className="button ml-auto">
            Older runs
          </Link>
        )}
      </nav>
    </>
  );
}
