import { holds } from "@/lib/finding/listing";
import type { FindingView } from "@/lib/review/view-finding";

export type Tab =
  | "changes"
  | "graph"
  | "steps"
  | "calls"
  | "definition"
  | "rule"
  | "guidelines"
  | "results"
  | "thread"
  | "copies";

/** Whether the screen has names that can be chosen. */
export const showsNames = ({ hasNames, listing }: FindingView): boolean =>
  hasNames && listing.lines.length > 0;

/** False for a tab that has nothing to show. */
export function tabNames(
  view: FindingView,
  hasTrail: boolean,
  comments: number,
): Record<Tab, string | false> {
  const [graph] = view.graphs;
  const hasAnalyzersCalls = graph !== undefined && graph.format !== "flow";
  return {
    changes: Boolean(view.own?.change) && "Changes",
    graph: graph !== undefined && (hasAnalyzersCalls ? "Call graph" : "Flow"),
    steps: view.steps.length > 0 && `Steps (${view.steps.length})`,
    calls: hasAnalyzersCalls ? "Callers" : "Call graph",
    definition: (showsNames(view) || hasTrail) && (view.hasNames ? "Definition" : "Place"),
    rule: Boolean(view.help ?? view.ruleHelpUrl ?? view.suppressionReason) && "Rule",
    guidelines: view.guidelines.length > 0 && "Guidelines",
    results: "Results",
    thread: view.role !== null && (comments > 0 ? `Thread (${comments})` : "Thread"),
    copies: view.copies.count > 0 && `Copies (${view.copies.count})`,
  };
}

/** The analyzer's own evidence comes first. Steps that the code already shows never do, nor a rule that is only a link. */
export function firstTab(
  view: FindingView,
  { hasCallee, hasSource }: { hasCallee: boolean; hasSource: boolean },
): Tab {
  if (view.own?.change) return "changes";
  if (view.results) return "results";
  if (view.graphs.length > 0) return "graph";
  if (view.steps.slice(1).some((step) => !holds(view.listing, step))) return "steps";
  if (view.guidelines.some(({ isOfRule }) => isOfRule)) return "guidelines";
  if (hasCallee && view.isAboutLoop) return "definition";
  return view.help && !(view.hasNames && hasSource) ? "rule" : "calls";
}
