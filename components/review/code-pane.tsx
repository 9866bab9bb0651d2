import { FileQuestion, FoldVertical, UnfoldVertical } from "lucide-react";
import { useEffect, useRef } from "react";
import type { ChosenName } from "@/components/code/chosen-name";
import { CodeListing } from "@/components/code/code-listing";
import { ScrollRegion, scrollToLine } from "@/components/code/scroll-region";
import type { Remote } from "@/components/source/use-source";
import type { Stop } from "@/components/source/use-trail";
import { EmptyState } from "@/components/ui/empty-state";
import { Pending } from "@/components/ui/pending";
import { useKeys } from "@/components/ui/use-keys";
import { holds, lastLineOf, type NameRef } from "@/lib/finding/listing";
import type { LoadedSource } from "@/lib/review/source/load-source";
import type { FindingView } from "@/lib/review/view-finding";
import { ChosenActions } from "./chosen-actions";
import { KeyButton } from "./key-button";
import { SourceStatus } from "./source-status";
import { useNameKeys } from "./use-name-keys";
import { useScrollKeys } from "./use-scroll-keys";
import { useShownCode } from "./use-shown-code";
import { UsesBar } from "./uses-bar";

const OFFERS = { function: "Show the enclosing function", file: "Show the whole file" };

type Props = {
  view: FindingView;
  source: Remote<LoadedSource>;
  cursor: number | null;
  /** Its uses are marked in place of the finding's variable. */
  chosen: NameRef | null;
  decisiveLine: number | null;
  onCursor: (line: number | null) => void;
  onDecisive?: (line: number) => void;
  onName: (name: ChosenName) => void;
  onUnchoose: () => void;
  onOpen: (stop: Stop) => void;
};

export function CodePane({ view, source, cursor, chosen, decisiveLine, ...on }: Props) {
  const region = useRef<HTMLElement>(null);
  const file = source.data?.file;
  const { listing, extent, marked, context, widen } = useShownCode({
    opening: view.listing,
    file,
    cursor,
    chosen,
  });
  const home = view.flaggedLine ?? view.listing.firstLine;
  const here = cursor ?? home;
  const hasCode = listing.lines.length > 0;
  // A loop's variable is declared by the loop. Any other gets its first value there.
  const uses = listing.uses.filter((use) => use.kind !== "declared" || marked || !view.isAboutLoop);

  useEffect(() => scrollToLine(region.current, listing.lines.length > 0 ? here : null), [here, listing]);

  function moveTo(line?: number) {
    if (line === undefined) return;
    // The arrows then start from the new line.
    if (document.activeElement?.hasAttribute("data-name")) region.current?.focus({ preventScroll: true });
    on.onCursor(line);
  }
  useKeys(
    {
      j: () => moveTo(Math.min(lastLineOf(listing), here + 1)),
      k: () => moveTo(Math.max(listing.firstLine, here - 1)),
      n: () => moveTo((uses.find((use) => use.line > (cursor ?? 0)) ?? uses[0])?.line),
      p: () => moveTo((uses.findLast((use) => use.line < (cursor ?? Infinity)) ?? uses.at(-1))?.line),
    },
    { repeats: true },
  );
  useScrollKeys(region);
  useNameKeys(region, here);
  useKeys({ d: () => on.onDecisive?.(here), ...(chosen && { escape: on.onUnchoose }) });

  const offersFunction = extent === null && !marked && !view.opensOnFunction && file?.hasFunction;
  const wider = offersFunction ? "function" : extent === "file" ? null : "file";
  function changeExtent() {
    widen(wider && { extent: wider, line: wider === "file" ? here : home });
    if (wider) return;
    on.onUnchoose();
    if (!holds(view.listing, { line: here })) on.onCursor(null);
  }

  const variable = marked?.name ?? view.variable;
  return (
    <>
      <ScrollRegion label="Code" ref={region}>
        <div className="sticky top-0 z-10 flex min-h-9 shrink-0 items-center gap-2 border-b bg-surface px-1 text-xs text-muted compact:static compact:min-h-0">
          {file && (
            <KeyButton shortcut="e" onPress={changeExtent}>
              {wider ? <UnfoldVertical size={14} /> : <FoldVertical size={14} />}
              {wider ? OFFERS[wider] : "Show only the finding"}
            </KeyButton>
          )}
          {hasCode && (
            <SourceStatus
              source={source}
              context={context}
              lostLine={holds(listing, { line: here }) ? null : cursor}
            />
          )}
          {!view.hasNames && <p className="px-2">Names do not open in this language</p>}
          {view.flaggedLineApproximate && (
            <p className="px-2 text-caution">The flagged line is approximate</p>
          )}
        </div>
        {hasCode ? (
          <CodeListing
            listing={listing}
            flaggedLine={view.flaggedLine}
            flaggedEndLine={view.flaggedEndLine}
            steps={view.steps}
            coverage={view.coverage?.lines}
            cursor={cursor}
            decisiveLine={decisiveLine}
            quoted={
              listing.lines.length > view.listing.lines.length
                ? [view.listing.firstLine, lastLineOf(view.listing)]
                : undefined
            }
            onName={on.onName}
            onLine={on.onDecisive}
          />
        ) : source.data && !source.data.mayPass ? (
          <EmptyState icon={FileQuestion} title="This finding quotes no code">
            <p>{source.data.problem}</p>
          </EmptyState>
        ) : (
          <Pending
            what="the code"
            problem={source.isLoading ? null : (source.problem ?? source.data?.problem)}
            retry={source.retry}
          />
        )}
      </ScrollRegion>
      {variable && hasCode && (
        <UsesBar
          variable={variable}
          isInferred={!marked && view.variableInferred}
          uses={uses}
          cursor={cursor}
          onLine={on.onCursor}
        >
          {marked && <ChosenActions chosen={marked} onOpen={on.onOpen} onUnchoose={on.onUnchoose} />}
        </UsesBar>
      )}
    </>
  );
}
