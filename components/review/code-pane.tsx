import { FileQuestion, FoldVertical, UnfoldVertical } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { CodeListing } from "@/components/code/code-listing";
import { ScrollRegion, scrollToLine } from "@/components/code/scroll-region";
import { EmptyState } from "@/components/ui/empty-state";
import { Pending } from "@/components/ui/pending";
import { useKeys } from "@/components/ui/use-keys";
import type { Call } from "@/lib/finding/marks";
import type { LoadedSource } from "@/lib/review/source/load-source";
import type { Extent } from "@/lib/review/source/show-context";
import type { FindingView } from "@/lib/review/view-finding";
import { KeyButton } from "./key-button";
import { useScrollKeys } from "./use-scroll-keys";
import { type Remote, useSurroundings } from "./use-source";
import { UsesBar } from "./uses-bar";

const OFFERS = { function: "Show the enclosing function", file: "Show the whole file" };

type Props = {
  view: FindingView;
  source: Remote<LoadedSource>;
  cursor: number | null;
  decisiveLine: number | null;
  onCursor: (line: number) => void;
  onDecisive?: (line: number) => void;
  onCall: (call: Call) => void;
};

export function CodePane({ view, source, cursor, decisiveLine, onCursor, onDecisive, onCall }: Props) {
  const region = useRef<HTMLElement>(null);
  const [extent, setExtent] = useState<Extent | null>(null);
  const context = useSurroundings(view.id, extent);
  const listing = context.data ?? view.listing;
  const { firstLine } = listing;
  const lastLine = firstLine + listing.lines.length - 1;
  const startLine = view.listing.firstLine;
  const here = cursor ?? view.flaggedLine ?? startLine;
  const uses = listing.uses.filter((use) => use.kind !== "declared");

  useEffect(() => scrollToLine(region.current, listing.lines.length > 0 ? here : null), [here, listing]);

  const moveTo = (line?: number) =>
    line !== undefined && onCursor(Math.min(lastLine, Math.max(firstLine, line)));
  useKeys(
    {
      j: () => moveTo(here + 1),
      k: () => moveTo(here - 1),
      n: () => moveTo((uses.find((use) => use.line > (cursor ?? 0)) ?? uses[0])?.line),
      p: () => moveTo((uses.findLast((use) => use.line < (cursor ?? Infinity)) ?? uses.at(-1))?.line),
    },
    { repeats: true },
  );
  useScrollKeys(region);
  useKeys({ d: () => onDecisive?.(here) });

  const file = source.data?.file;
  const wider =
    extent === null ? (file?.hasFunction ? "function" : "file") : extent === "function" ? "file" : null;
  const problem = context.problem ?? source.data?.problem ?? source.problem;
  return (
    <>
      <ScrollRegion label="Code" ref={region}>
        <div className="sticky top-0 z-10 flex min-h-9 shrink-0 items-center gap-2 border-b bg-surface px-1 text-xs text-muted compact:static compact:min-h-0">
          {file && (
            <KeyButton shortcut="e" onPress={() => setExtent(wider)}>
              {wider ? <UnfoldVertical size={14} /> : <FoldVertical size={14} />}
              {wider ? OFFERS[wider] : "Show only the finding"}
            </KeyButton>
          )}
          <p className="min-w-0 flex-1 px-2 py-0.5 wrap-anywhere">
            {listing.lines.length > 0 && (problem ?? (extent && !context.data && "Loading…"))}
          </p>
          {view.flaggedLineApproximate && (
            <p className="px-2 text-caution">The flagged line is approximate</p>
          )}
        </div>
        {listing.lines.length > 0 ? (
          <CodeListing
            listing={listing}
            flaggedLine={view.flaggedLine}
            flaggedEndLine={view.flaggedEndLine}
            coverage={view.coverage?.lines}
            cursor={cursor}
            decisiveLine={decisiveLine}
            quoted={context.data && [startLine, view.endLine ?? startLine]}
            onCall={onCall}
            onLine={onDecisive}
          />
        ) : source.data ? (
          <EmptyState icon={FileQuestion} title="This finding quotes no code">
            <p>{problem}</p>
          </EmptyState>
        ) : (
          <Pending what="the code" {...source} />
        )}
      </ScrollRegion>
      {view.variable && listing.lines.length > 0 && (
        <UsesBar
          variable={view.variable}
          isInferred={view.variableInferred}
          uses={uses}
          cursor={cursor}
          onLine={onCursor}
        />
      )}
    </>
  );
}
