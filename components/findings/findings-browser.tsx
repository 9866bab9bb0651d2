import { Download, Inbox, SearchX } from "lucide-react";
import { StartReviewing } from "@/components/projects/project-card";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { findingsPath, withQuery } from "@/components/ui/paths";
import { SORTS } from "@/lib/finding/filters";
import type { ProjectCard } from "@/lib/projects/list-projects";
import type { FindingsPage } from "@/lib/review/list-findings";
import { ActiveFilters } from "./active-filters";
import { FacetList } from "./facet-list";
import { FindingRows } from "./finding-rows";
import { SearchForm } from "./search-form";

type Props = { project: ProjectCard; page: FindingsPage; given: Record<string, string> };

/** `given` is the URL's query. Changing any part of it goes back to the first page. */
export function FindingsBrowser({ project, page, given }: Props) {
  const { slug, role } = project;
  const { cursor, ...query } = Object.fromEntries(
    Object.entries(given).filter(([name]) => name in page.query),
  );
  const { sort: _sort, limit: _limit, results, ...filters } = query;
  const isFiltered = Object.keys(filters).length > 0;
  const seesAll = results === "all";

  if (page.total === 0 && !isFiltered) {
    return (
      <EmptyState icon={Inbox} title="No findings yet">
        {role === "maintainer" && (
          <Link href={`/p/${slug}/settings`} className="button">
            Import some
          </Link>
        )}
      </EmptyState>
    );
  }
  return (
    <div className="grid items-start gap-5 md:grid-cols-[14rem_minmax(0,1fr)]">
      <div>
        <label className="button w-full has-focus-visible:outline-2 md:hidden">
          <input type="checkbox" className="size-4" />
          Show the filters
        </label>
        <div className="max-md:mt-3 max-md:hidden max-md:[:has(:checked)+&]:block">
          <FacetList slug={slug} query={query} counts={page.counts} total={page.total} />
        </div>
      </div>
      <div className="flex min-w-0 flex-col gap-3">
        <SearchForm slug={slug} query={query} sorts={SORTS} />
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="font-semibold">{countOf(page.total, "finding")}</h2>
          <ActiveFilters
            filters={filters}
            pathWithout={(name) => findingsPath(slug, { ...query, [name]: undefined })}
          />
          <span className="flex-1" />
          {isFiltered && !seesAll && page.total > 0 && <StartReviewing project={project} filters={filters} />}
          {role === "maintainer" && project.tracker && (
            <Link href={withQuery(`/p/${slug}/file-issues`, filters)} className="button">
              File as issues
            </Link>
          )}
          <a
            href={withQuery(`/api/v1/projects/${slug}/export`, { ...query, format: "csv" })}
            className="button"
            download
          >
            <Download size={14} />
            CSV
          </a>
        </div>
        <p className="text-xs text-muted">
          {seesAll && "Every result is shown. "}
          {!seesAll &&
            (role
              ? "A finding's results are hidden until you vote on it. "
              : "Only settled verdicts are shown. ")}
          {role === "maintainer" && (
            <Link
              href={findingsPath(slug, { ...query, results: seesAll ? undefined : "all" })}
              className="link"
            >
              {seesAll ? "Hide them again" : "Show all results"}
            </Link>
          )}
        </p>
        {page.items.length > 0 ? (
          <FindingRows slug={slug} items={page.items} />
        ) : (
          <EmptyState icon={SearchX} title="No finding matches">
            <Link href={findingsPath(slug, { results })} className="button">
              Clear the filters
            </Link>
          </EmptyState>
        )}
        <nav aria-label="Pages" className="flex gap-2">
          {cursor && (
            <Link href={findingsPath(slug, query)} className="button">
              First page
            </Link>
          )}
          {page.nextCursor && (
            <Link href={findingsPath(slug, { ...query, cursor: page.nextCursor })} className="button ml-auto">
              Next page
            </Link>
          )}
        </nav>
      </div>
    </div>
  );
}
