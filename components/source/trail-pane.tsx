import { ArrowLeft, ChevronRight, FileSearch } from "lucide-react";
import { useEffect, useRef } from "react";
import { ScrollRegion } from "@/components/code/scroll-region";
import { EmptyState } from "@/components/ui/empty-state";
import { Layer } from "@/components/ui/layer";
import { useKeys } from "@/components/ui/use-keys";
import { Definitions } from "./definitions";
import { Excerpt } from "./excerpt";
import type { Stop, Trail, Visit } from "./use-trail";
import { UsesList } from "./uses-list";

type Props = { trail: Trail; isShown: boolean; onLeave: () => void };

const titleOf = (stop: Stop): string =>
  stop.kind === "place" ? stop.title : `${stop.kind === "uses" ? "uses of " : ""}${stop.query.name}`;

/** The definitions, uses and places that were followed. The last is on show, and the others wait as they were left. */
export function TrailPane({ trail, isShown, onLeave }: Props) {
  const { visits, follow, backTo } = trail;
  const last = visits.at(-1);
  const back = () => backTo(visits.length - 1, onLeave);
  useKeys(isShown && last ? { backspace: back } : {});
  if (!last) {
    return (
      <EmptyState icon={FileSearch} title="Read a definition">
        <p>Choose any name in the code, or a call in the graph, to read its definition here.</p>
      </EmptyState>
    );
  }
  const named = last.kind === "definition" && "path" in last.query ? last.query : null;
  return (
    <>
      <nav aria-label="Names followed" className="flex shrink-0 flex-wrap items-center border-b p-1 text-xs">
        <button
          type="button"
          aria-label="Back"
          aria-keyshortcuts="Backspace"
          title="Back (Backspace)"
          className="button button-quiet"
          onClick={back}
        >
          <ArrowLeft size={14} />
        </button>
        {visits.map((stop, depth) => (
          <span key={stop.key} className="flex min-w-0 items-center font-mono">
            {depth > 0 && <ChevronRight size={12} className="text-muted" />}
            <button
              type="button"
              aria-current={stop === last || undefined}
              className="button button-quiet min-w-0 whitespace-normal wrap-anywhere aria-[current]:font-semibold aria-[current]:text-ink"
              onClick={() => backTo(depth + 1)}
            >
              {titleOf(stop)}
            </button>
          </span>
        ))}
        {named && (
          <button
            type="button"
            className="button button-quiet ml-auto text-accent"
            onClick={() => follow({ kind: "uses", query: named })}
          >
            All uses
          </button>
        )}
      </nav>
      <div className="relative min-h-0 flex-1">
        {visits.map((stop) => (
          <Layer key={stop.key} isShown={stop === last}>
            <VisitRegion stop={stop} onFollow={follow} />
          </Layer>
        ))}
      </div>
    </>
  );
}

const LABELS = { definition: "Definition", uses: "Uses", place: "Place" };

function VisitRegion({ stop, onFollow }: { stop: Visit; onFollow: (stop: Stop) => void }) {
  const region = useRef<HTMLElement>(null);
  useEffect(() => void (stop.opener && region.current?.focus()), [stop.opener]);
  return (
    <ScrollRegion label={LABELS[stop.kind]} ref={region}>
      {stop.kind === "definition" && (
        <Definitions query={stop.query} argumentIndexes={stop.argumentIndexes} onFollow={onFollow} />
      )}
      {stop.kind === "uses" && <UsesList query={stop.query} onFollow={onFollow} />}
      {stop.kind === "place" && (
        <Excerpt query={stop.query} pointsAtLine scrolls={region} onFollow={onFollow} />
      )}
    </ScrollRegion>
  );
}
