// Which definition a key or an analyzer's graph opens.
import { type ChosenName, chooseName } from "@/components/code/chosen-name";
import { definitionOf, type Stop } from "@/components/source/use-trail";
import { type Graph, parseCallLabel } from "@/lib/graph/graph";
import type { FindingView } from "@/lib/review/view-finding";

const callsIn = ({ listing }: FindingView): ChosenName[] =>
  listing.names.flatMap((names, index) =>
    names
      .filter(([, , isCall]) => isCall)
      .map((name) => chooseName(listing, listing.firstLine + index, name)),
  );

/** The calls that get the finding's variable. */
export function carriersOf(view: FindingView): ChosenName[] {
  const isGiven = ({ ref }: ChosenName) =>
    view.listing.uses.some(({ line, callee }) => line === ref.line && callee === ref.name);
  return callsIn(view).filter((call) => (view.isAboutLoop ? call.argumentIndexes.length > 0 : isGiven(call)));
}

/** Null for a step that names no file. A call in the code says more than its label does. */
export function stopAtNode(view: FindingView, { format, nodes }: Graph, index: number): Stop | null {
  const { label = "", path, line = 1 } = nodes[index] ?? {};
  if (format === "flow") return path ? { kind: "place", title: label, query: { path, line } } : null;

  const { name, arity } = parseCallLabel(label);
  const carrier = view.listing.carriers.find((call) => call.name === name && (call.arity ?? arity) === arity);
  if (carrier) return definitionOf(chooseName(view.listing, carrier.line, [carrier.start, carrier.end, 1]));
  return name ? { kind: "definition", query: { name, arity } } : null;
}
