import { useCallback, useMemo, useState } from "react";
import { ScrollRegion } from "@/components/code/scroll-region";
import { GraphPane } from "@/components/graph/graph-pane";
import { useKeys } from "@/components/ui/use-keys";
import type { StepQuery } from "@/lib/review/source/show-step";
import type { FindingView } from "@/lib/review/view-finding";
import { CalleePane } from "./callee-pane";
import { CodePane } from "./code-pane";
import { ContextPane } from "./context-pane";
import { CopiesList } from "./copies-list";
import type { Draft } from "./finding-api";
import { FindingHeading } from "./finding-heading";
import { PaneTabs } from "./pane-tabs";
import { ResultsPane } from "./results-pane";
import { RulePane } from "./rule-pane";
import { StepPane } from "./step-pane";
import { useCallees } from "./use-callees";
import { SourceCache, useSource } from "./use-source";

type Tab = "graph" | "context" | "step" | "callee" | "rule" | "results" | "copies";

type Props = {
  view: FindingView;
  draft: Draft;
  /** Left out for someone who cannot vote. */
  onDraft?: (draft: Draft) => void;
  onChange: (view: FindingView) => void;
};

/** The code on the left, and on the right whatever helps to decide it. */
export const FindingScreen = (props: Props) => (
  <SourceCache>
    <Panes {...props} />
  </SourceCache>
);

function Panes({ view: given, draft, onDraft, onChange }: Props) {
  const source = useSource(given.id);
  const view = useMemo(() => withSource(given, source.data?.view), [given, source.data]);
  const [cursor, setCursor] = useState<number | null>(null);
  const [step, setStep] = useState<StepQuery | null>(null);
  const [chosenTab, setChosenTab] = useState<Tab | null>(null);
  const [isCodeInFront, setIsCodeInFront] = useState(true);

  const select = useCallback((wanted: Tab | "code") => {
    setIsCodeInFront(wanted === "code");
    if (wanted !== "code") setChosenTab(wanted);
  }, []);
  const callees = useCallees(
    view,
    useCallback(() => select("callee"), [select]),
  );

  const [firstGraph] = view.graphs;
  const hasRule = Boolean(view.ruleHelp ?? view.ruleHelpUrl ?? view.suppressionReason);
  const evidence = firstGraph ? "graph" : callees.trail.length > 0 ? "callee" : hasRule ? "rule" : "context";
  const tab = chosenTab ?? (view.results ? "results" : evidence);
  const names = {
    graph: firstGraph && (firstGraph.format === "flow" ? "Flow" : "Call graph"),
    context: !firstGraph && "Context",
    step: step !== null && "Step",
    callee: (view.isAboutLoop || view.listing.calls.length > 0 || tab === "callee") && "Callee source",
    rule: hasRule && "Rule",
    results: "Results",
    copies: view.copies.count > 0 && `Copies (${view.copies.count})`,
  };

  function openNode(query: StepQuery) {
    const graph = view.graphs[query.graph];
    const { label = "", path } = graph?.nodes[query.node] ?? {};
    if (graph?.format !== "flow") return callees.openLabel(label);
    if (!path) return;
    setStep(query);
    select("step");
  }

  useKeys({
    g: () => select(firstGraph ? "graph" : "context"),
    r: () => select("results"),
    b: () => setCursor(callees.openNext(cursor)),
  });

  return (
    <>
      <FindingHeading view={view} />
      <div className="grid min-h-0 flex-1 grid-cols-1 grid-rows-[auto_minmax(0,1fr)] md:grid-cols-[minmax(0,11fr)_minmax(0,9fr)]">
        <div
          className={`row-start-2 flex min-h-0 flex-col md:row-span-2 md:row-start-1 md:border-r ${isCodeInFront ? "" : "max-md:hidden"}`}
        >
          <CodePane
            view={view}
            source={source}
            cursor={cursor}
            decisiveLine={draft.line}
            onCursor={setCursor}
            onDecisive={onDraft && ((line) => onDraft({ ...draft, line: line === draft.line ? null : line }))}
            onCall={callees.open}
          />
        </div>
        <PaneTabs names={names} side={tab} isCodeInFront={isCodeInFront} onSelect={select} />
        <div
          role="tabpanel"
          aria-label={names[tab] || undefined}
          className={`row-start-2 flex min-h-0 flex-col md:col-start-2 ${isCodeInFront ? "max-md:hidden" : ""}`}
        >
          {/* Hidden and not removed, so that it keeps its folds and its zoom. */}
          <div className={tab === "graph" ? "contents" : "hidden"}>
            <GraphPane
              graphs={view.graphs}
              isShown={tab === "graph"}
              onOpen={(graph, node) => openNode({ graph: view.graphs.indexOf(graph), node })}
            />
          </div>
          {tab === "context" && <ContextPane view={view} source={source} onCall={callees.open} />}
          {tab === "step" && step && <StepPane findingId={view.id} query={step} />}
          {tab === "callee" && (
            <CalleePane findingId={view.id} trail={callees.trail} onTrail={callees.setTrail} />
          )}
          {tab === "rule" && <RulePane view={view} />}
          {tab === "results" && (
            <ResultsPane
              view={view}
              onChange={onChange}
              onLine={(line) => {
                setCursor(line);
                select("code");
              }}
            />
          )}
          {tab === "copies" && (
            <ScrollRegion label="Copies">
              <div className="p-3">
                <CopiesList view={view} />
              </div>
            </ScrollRegion>
          )}
        </div>
      </div>
    </>
  );
}

/** The fetched file can improve the code and its marks. The votes in `view` may be newer than it. */
function withSource(view: FindingView, improved: FindingView | null | undefined): FindingView {
  // A vote names the revision of `view`, so no other may be shown.
  if (improved?.revision !== view.revision) return view;
  const { graphs, own, consensus, results, audit } = view;
  const reading = improved.results?.reading ?? results?.reading ?? null;
  return { ...improved, graphs, own, consensus, audit, results: results && { ...results, reading } };
}
