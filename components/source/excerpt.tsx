import { type RefObject, useEffect } from "react";
import { CodeListing } from "@/components/code/code-listing";
import { scrollToLine } from "@/components/code/scroll-region";
import { ExternalLink } from "@/components/ui/external-link";
import { Pending } from "@/components/ui/pending";
import type { ExcerptQuery } from "@/lib/review/source/show-excerpt";
import { useExcerpt } from "./use-source";
import { definitionOf, type Stop } from "./use-trail";

type Props = {
  query: ExcerptQuery;
  /** The query's line is outlined. */
  pointsAtLine?: boolean;
  /** The region in which to bring that line into view. */
  scrolls?: RefObject<HTMLElement | null>;
  onFollow: (stop: Stop) => void;
};

/** Some lines of a file, in which any name can be followed. */
export function Excerpt({ query, pointsAtLine = false, scrolls, onFollow }: Props) {
  const excerpt = useExcerpt(query);
  const { data } = excerpt;
  const line = pointsAtLine ? Number(query.line) : null;
  useEffect(() => data && scrollToLine(scrolls?.current ?? null, line), [data, scrolls, line]);

  if (!data || excerpt.problem) return <Pending what={`${query.path}:${query.line}`} {...excerpt} />;
  return (
    <div>
      <p className="sticky top-0 z-10 flex flex-wrap gap-x-3 bg-page px-3 py-1 text-xs text-muted wrap-anywhere compact:leading-6">
        <ExternalLink href={data.url}>{`${query.path}:${query.line}`}</ExternalLink>
        {data.parameters.length > 0 && <span>{`marked: ${data.parameters.join(", ")}`}</span>}
      </p>
      <CodeListing listing={data.listing} cursor={line} onName={(name) => onFollow(definitionOf(name))} />
    </div>
  );
}
