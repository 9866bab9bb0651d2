import { useCallback, useState } from "react";
import { flushSync } from "react-dom";
import type { ChosenName } from "@/components/code/chosen-name";
import type { NameRef } from "@/lib/finding/listing";
import type { NameQuery } from "@/lib/review/source/find-definitions";
import type { ExcerptQuery } from "@/lib/review/source/show-excerpt";

/** What the reviewer has opened beside the finding. */
export type Stop =
  | { kind: "definition"; query: NameQuery; argumentIndexes?: number[] }
  | { kind: "uses"; query: NameRef }
  | { kind: "place"; title: string; query: ExcerptQuery };

/** `opener` is the control that led here by keyboard. The focus follows it in, and goes back to it. */
export type Visit = Stop & { key: number; opener: HTMLElement | null };

export const definitionOf = ({ ref, argumentIndexes }: ChosenName): Stop => ({
  kind: "definition",
  query: ref,
  argumentIndexes,
});

let visitCount = 0;

function visit(stop: Stop, takesFocus: boolean): Visit {
  const opener = document.querySelector<HTMLElement>(":is(button, [data-name]):focus-visible");
  return { ...stop, key: ++visitCount, opener: takesFocus ? opener : null };
}

export type Trail = ReturnType<typeof useTrail>;

/** The stops from the finding inward. Until one is opened, it holds `first`. */
export function useTrail(first: Stop | null) {
  const [followed, setFollowed] = useState<Visit[] | null>(null);
  const visits = followed ?? (first ? [{ ...first, key: 0, opener: null }] : []);
  return {
    visits,
    start: useCallback(
      (stop: Stop, { takesFocus = true } = {}) => setFollowed([visit(stop, takesFocus)]),
      [],
    ),
    follow: (stop: Stop) => setFollowed([...visits, visit(stop, true)]),

    /** Keeps `depth` stops. At none, `leave` shows what was there before, and the trail stays for another look. */
    backTo(depth: number, leave?: () => void) {
      flushSync(() => (depth > 0 ? setFollowed(visits.slice(0, depth)) : leave?.()));
      visits[depth]?.opener?.focus({ preventScroll: true });
    },
  };
}
