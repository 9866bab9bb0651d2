import { ScrollRegion } from "@/components/code/scroll-region";
import { StepNumber } from "@/components/code/step-number";
import type { Location } from "@/lib/finding/alert";
import { holds, type Listing } from "@/lib/finding/listing";
import { Excerpt } from "./excerpt";
import { UnfoldingRow } from "./unfolding-row";
import type { Stop } from "./use-trail";

const LINES_AROUND = 4;

type Props = { steps: Location[]; listing: Listing; onFollow: (stop: Stop) => void };

/** Every place that a result names. Each quotes its line if that is on screen, and the first that is not is open. */
export function StepsPane({ steps, listing, onFollow }: Props) {
  const quoteOf = (step: Location) =>
    holds(listing, step) && listing.lines[(step.line ?? 0) - listing.firstLine]?.trim();
  const firstElsewhere = steps.findIndex((step) => step.path !== null && !holds(listing, step));
  return (
    <ScrollRegion label="Steps">
      <ol>
        {[...steps.entries()].map(([index, step]) => {
          const { path, line, column, endLine, endColumn, message, isRelated } = step;
          const summary = (
            <>
              <StepNumber number={index + 1} />
              <span className="flex min-w-0 flex-col">
                {message && <span className="text-sm/5 wrap-anywhere">{message}</span>}
                <span className="text-muted wrap-anywhere">
                  {[path ?? "No file", line, line && column].filter(Boolean).join(":")}
                  {isRelated && " · related"}
                </span>
                <code className="truncate">{quoteOf(step)}</code>
              </span>
            </>
          );
          const at = line ?? 1;
          const lines: [number, number] = [Math.max(1, at - LINES_AROUND), (endLine ?? at) + LINES_AROUND];
          return (
            <UnfoldingRow key={index} summary={summary} isOpenAtFirst={index === firstElsewhere}>
              {path === null ? (
                <p className="px-3 pb-2 text-xs text-muted">This step names no file.</p>
              ) : (
                <Excerpt
                  query={{ path, line: at, column, endLine, endColumn, lines }}
                  pointsAtLine
                  onFollow={onFollow}
                />
              )}
            </UnfoldingRow>
          );
        })}
      </ol>
    </ScrollRegion>
  );
}
