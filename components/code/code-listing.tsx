import { useCallback, useMemo } from "react";
import { useIsHydrated } from "@/components/ui/use-is-hydrated";
import { groupBy } from "@/lib/collections";
import type { Location } from "@/lib/finding/alert";
import type { Coverage } from "@/lib/finding/coverage";
import type { Listing, NameMark } from "@/lib/finding/listing";
import { type ChosenName, chooseName } from "./chosen-name";
import { CodeLine } from "./code-line";

type Props = {
  listing: Listing;
  flaggedLine?: number | null;
  flaggedEndLine?: number | null;
  /** Those in this file are numbered at their lines. */
  steps?: Location[];
  coverage?: Record<number, Coverage>;
  cursor?: number | null;
  decisiveLine?: number | null;
  /** The finding's own lines, when the listing is wider. */
  quoted?: [first: number, last: number];
  onName?: (name: ChosenName) => void;
  onLine?: (line: number) => void;
};

export function CodeListing(props: Props) {
  const { listing, flaggedLine, flaggedEndLine, steps, coverage, cursor, decisiveLine, quoted } = props;
  const { onName, onLine } = props;
  const usesOn = useMemo(() => groupBy(listing.uses, ({ line }) => line), [listing]);
  const underlinedOn = useMemo(() => groupBy(listing.underlined, ({ line }) => line), [listing]);
  const stepsOn = useMemo(() => {
    const numbered = (steps ?? []).map((step, index) => ({ ...step, number: index + 1 }));
    return groupBy(numbered, ({ path, line }) => path === listing.path && line);
  }, [steps, listing]);
  const choose = useCallback(
    (line: number, name: NameMark) => onName?.(chooseName(listing, line, name)),
    [listing, onName],
  );
  // Names do nothing until the script runs, and the page is quicker to make without them.
  const isLive = useIsHydrated() && onName !== undefined;
  return (
    <div className="py-1.5 font-mono text-[12.5px]/5 compact:leading-6">
      {listing.lines.map((text, index) => {
        const number = listing.firstLine + index;
        return (
          <CodeLine
            key={number}
            number={number}
            text={text}
            tokens={listing.tokens[index]}
            names={isLive ? listing.names[index] : undefined}
            uses={usesOn.get(number)}
            underlined={underlinedOn.get(number)}
            steps={stepsOn.get(number)}
            coverage={coverage?.[number]}
            isFlagged={
              flaggedLine != null && number >= flaggedLine && number <= (flaggedEndLine ?? flaggedLine)
            }
            isCursor={number === cursor}
            isDecisive={number === decisiveLine}
            isQuoted={quoted !== undefined && number >= quoted[0] && number <= quoted[1]}
            onName={isLive ? choose : undefined}
            onLine={onLine}
          />
        );
      })}
    </div>
  );
}
