import { useMemo } from "react";
import { groupBy } from "@/lib/collections";
import type { Coverage } from "@/lib/finding/coverage";
import type { Listing } from "@/lib/finding/listing";
import type { Call } from "@/lib/finding/marks";
import { CodeLine } from "./code-line";

type Props = {
  listing: Listing;
  flaggedLine?: number | null;
  flaggedEndLine?: number | null;
  coverage?: Record<number, Coverage>;
  cursor?: number | null;
  decisiveLine?: number | null;
  /** The finding's own lines, when the listing is wider. */
  quoted?: [first: number, last: number];
  onCall?: (call: Call) => void;
  onLine?: (line: number) => void;
};

export function CodeListing(props: Props) {
  const { listing, flaggedLine, flaggedEndLine, coverage, cursor, decisiveLine, quoted, onCall, onLine } =
    props;
  const usesOn = useMemo(() => groupBy(listing.uses, (use) => use.line), [listing]);
  const callsOn = useMemo(() => groupBy(listing.calls, (call) => call.line), [listing]);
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
            uses={usesOn.get(number)}
            calls={callsOn.get(number)}
            coverage={coverage?.[number]}
            isFlagged={
              flaggedLine != null && number >= flaggedLine && number <= (flaggedEndLine ?? flaggedLine)
            }
            isCursor={number === cursor}
            isDecisive={number === decisiveLine}
            isQuoted={quoted !== undefined && number >= quoted[0] && number <= quoted[1]}
            onCall={onCall}
            onLine={onLine}
          />
        );
      })}
    </div>
  );
}
