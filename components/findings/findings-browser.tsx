import { Download, Inbox, SearchX } from "lucide-react";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { findingsPath, newRulePath, rulesPath, withQuery } from "@/components/ui/paths";
import { type ListFields, without } from "@/lib/fields";
import { MOST_VALUES_GIVEN, SORTS } from "@/lib/finding/filters";
import type { ProjectCard } from "@/lib/projects/list-projects";
import type { FindingsPage } from "@/lib/review/list-findings";
import { ActiveFilters } from "./active-filters";
import { FacetList } from "./facet-list";
import { unknownText } from "./facet-text";
import { FindingRows } from "./finding-rows";
import { Pager } from "./pager";
import { ReviewThese } from "./review-these";
import { SearchForm } from "./search-form";
import { Selecting } from "./selection";

const NOT_FILTERS = ["cursor", "sort", "limit", "results"];

type Props = { project: ProjectCard; page: FindingsPage; given: ListFields };

/** `given` is the URL's query. Changing any part of it goes back to the first page. */
export function FindingsBrowser({ project, page, given }: Props) {
  const { slug, role } = project;
  const query = without(given, ["cursor", ...page.unknownFilters]);
  const filters = without(query, NOT_FILTERS);
  const { sort, limit, results } = query;
  const isMaintainer = role === "maintainer";
  const mayDecide = isMaintainer && !project.isArchived;
  const seesAll = results === "all";

  if (page.total === 0 && !page.waiting) {
    return (
      <EmptyState icon={Inbox} title="No findings yet">
        {isMaintainer && (
          <Link href={`/p/${slug}/settings`} className="button">
            Import some
          </Link>
        )}
      </EmptyState>
    );
  }
  const list = (
    <>
      {page.items.length > 0 ? (
        <FindingRows slug={slug} items={page.items} />
      ) : (
        <EmptyState
          icon={SearchX}
          title={page.total > 0 ? "The list ends before this page" : "No finding matches"}
        >
          <Link href={findingsPath(slug, { results })} className="button">
            Clear the filters
          </Link>
        </EmptyState>
      )}
      <Pager page={page} pathAt={(cursor) => findingsPath(slug, { ...query, cursor: cursor ?? undefined })} />
    </>
  );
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
        {page.unknownFilters.length > 0 && <Notice kind="caution">{unknownText(page.unknownFilters)}</Notice>}
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="font-semibold">{countOf(page.total, "finding")}</h2>
          <ActiveFilters
            filters={filters}
            pathWith={(changed) => findingsPath(slug, { ...changed, sort, limit, results })}
          />
          <div className="ml-auto flex flex-wrap items-center gap-2">
            {page.waiting && page.total > 0 && !project.isArchived && (
              <ReviewThese project={project} filters={filters} waiting={page.waiting} />
            )}
            {mayDecide && page.waiting && (
              <Link href={newRulePath(slug, without(given, NOT_FILTERS))} className="button">
                Decide these
              </Link>
            )}
            {mayDecide && project.tracker && (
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
              {page.withholdsResults ? "CSV, with results withheld" : "CSV"}
            </a>
          </div>
        </div>
        <p className="text-xs text-muted">
          {seesAll && "Every result is shown. "}
          {!seesAll &&
            (role
              ? "A finding's results are hidden until you vote on it. "
              : "Only settled verdicts are shown. ")}
          {isMaintainer && (
            <>
              <Link
                href={findingsPath(slug, { ...query, results: seesAll ? undefined : "all" })}
                className="link"
              >
                {seesAll ? "Hide them again" : "Show all results"}
              </Link>
              {" · "}
              <Link href={rulesPath(slug)} className="link">
                Standing rules
              </Link>
            </>
          )}
        </p>
        {mayDecide ? (
          <Selecting slug={slug} most={MOST_VALUES_GIVEN.id}>
            {list}
          </Selecting>
        ) : (
          list
        )}
      </div>
    </div>
  );
}
