import { FileCode } from "lucide-react";
import { useEffect, useRef } from "react";
import { CodeListing } from "@/components/code/code-listing";
import { ScrollRegion, scrollToLine } from "@/components/code/scroll-region";
import { EmptyState } from "@/components/ui/empty-state";
import { Pending } from "@/components/ui/pending";
import type { Call } from "@/lib/finding/marks";
import type { LoadedSource } from "@/lib/review/source/load-source";
import type { FindingView } from "@/lib/review/view-finding";
import { type Remote, useSurroundings } from "./use-source";

type Props = { view: FindingView; source: Remote<LoadedSource>; onCall: (call: Call) => void };

/** The function around the finding, for one that has no graph. */
export function ContextPane({ view, source, onCall }: Props) {
  const region = useRef<HTMLElement>(null);
  const context = useSurroundings(view.id, source.data?.file ? "function" : null);
  const startLine = view.listing.firstLine;
  useEffect(() => context.data && scrollToLine(region.current, startLine), [context.data, startLine]);

  if (source.data && !source.data.file) {
    return (
      <EmptyState icon={FileCode} title="No graph, and no code around it">
        <p>{source.data.problem}</p>
      </EmptyState>
    );
  }
  return (
    <ScrollRegion label="Code around the finding" ref={region}>
      {context.data ? (
        <CodeListing
          listing={context.data}
          flaggedLine={view.flaggedLine}
          quoted={[startLine, view.endLine ?? startLine]}
          onCall={onCall}
        />
      ) : (
        <Pending what="the code around it" {...(source.data ? context : source)} />
      )}
    </ScrollRegion>
  );
}
