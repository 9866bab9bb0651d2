import { useCallback, useState } from "react";
import type { CallTarget } from "@/lib/finding/marks";
import { parseCallLabel } from "@/lib/graph/graph";
import type { CalleeQuery } from "@/lib/review/source/find-callees";
import type { FindingView } from "@/lib/review/view-finding";
import { queryFor } from "./callee-pane";

/** Which callee is on show. At first it is the flagged call, or else the first that gets the variable. */
export function useCallees({ listing: { calls }, flaggedLine }: FindingView, onOpened: () => void) {
  const carriers = calls.filter((call) => call.argumentIndexes.length > 0);
  const first = carriers.find((call) => call.line === flaggedLine) ?? carriers[0];
  const [followed, setTrail] = useState<CalleeQuery[] | null>(null);
  const [turn, setTurn] = useState<{ index: number; line: number } | null>(null);

  const open = useCallback(
    (call: CallTarget) => {
      setTrail([queryFor(call)]);
      onOpened();
    },
    [onOpened],
  );

  return {
    trail: followed ?? (first ? [queryFor(first)] : []),
    setTrail,
    open,

    /** A call in the code also says which parameter to mark, and the graph does not. */
    openLabel(label: string) {
      const { name, arity } = parseCallLabel(label);
      const isIt = (call: CallTarget) =>
        call.name === name && (arity === null || (call.arity ?? arity) === arity);
      open(carriers.find(isIt) ?? calls.find(isIt) ?? { name, arity, qualifier: null, argumentIndexes: [] });
    },

    /** Goes round the calls that get the variable, from `line` on. Returns the call's line. */
    openNext(line: number | null): number | null {
      const fromLine = Math.max(
        0,
        carriers.findIndex((call) => call.line >= (line ?? first?.line ?? 0)),
      );
      const index = turn?.line === line ? (turn.index + 1) % carriers.length : fromLine;
      const call = carriers[index];
      if (!call) return line;
      setTurn({ index, line: call.line });
      open(call);
      return call.line;
    },
  };
}
