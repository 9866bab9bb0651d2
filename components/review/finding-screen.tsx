import { type ReactNode, useCallback, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { ChosenName } from "@/components/code/chosen-name";
import { ScrollRegion } from "@/components/code/scroll-region";
import { GraphPane } from "@/components/graph/graph-pane";
import { StepsPane } from "@/components/source/steps-pane";
import { TrailPane } from "@/components/source/trail-pane";
import { SourceCache, useSource } from "@/components/source/use-source";
import { definitionOf, type Stop, useTrail } from "@/components/source/use-trail";
import { Layer } from "@/components/ui/layer";
import { useKeys } from "@/components/ui/use-keys";
import type { NameRef } from "@/lib/finding/listing";
import type { FindingView } from "@/lib/review/view-finding";
import { carriersOf, stopAtNode } from "./callee-stops";
import { CallsTab } from "./calls-tab";
import { ChangesPane } from "./changes-pane";
import { CodePane } from "./code-pane";
import { CopiesList } from "./copies-list";
import type { Draft } from "./finding-api";
import { FindingHeading } from "./finding-heading";
import { GuidelinesPane } from "./guidelines-pane";
import { OutdatedNotice } from "./outdated-notice";
import { PaneTabs } from "./pane-tabs";
import { ResultsPane } from "./results-pane";
import { RulePane } from "./rule-pane";
import { firstTab, type Tab, tabNames } from "./side-tabs";
import { Thread, useLinkedComment } from "./thread/thread";
import { useTabs } from "./use-tabs";
import { Withheld } from "./withheld";

type Props = {
  view: FindingView;
  draft: Draft;
  /** Left out for someone who cannot vote. */
  onDraft?: (draft: Draft) => void;
  onChange: (view: FindingView) => void;
};

/** The code on the left, and on the right whatever helps to decide it. */
export function FindingScreen(props: Props) {
  const { view, onChange } = props;
  const [outdated, setOutdated] = useState<string | null>(null);
  return (
    <SourceCache key={view.codeVersion} finding={view} onOutdated={() => setOutdated(view.codeVersion)}>
      {outdated === view.codeVersion && <OutdatedNotice view={view} onChange={onChange} />}
      <Panes {...props} />
    </SourceCache>
  );
}

function Panes({ view: given, draft, onDraft, onChange }: Props) {
  const source = useSource();
  const view = useMemo(() => withSource(given, source.data?.view), [given, source.data]);
  const [cursor, setCursor] = useState<number | null>(null);
  const [chosen, setChosen] = useState<NameRef | null>(null);
  const [lastCarrier, setLastCarrier] = useState<ChosenName | null>(null);
  const commentField = useRef<HTMLTextAreaElement>(null);
  const [comments, setComments] = useState<number | null>(null);

  const carriers = useMemo(() => carriersOf(view), [view]);
  const firstCarrier = carriers.find(({ ref }) => ref.line === view.flaggedLine) ?? carriers[0];
  const trail = useTrail(firstCarrier ? definitionOf(firstCarrier) : null);
  const hasSource = source.data ? source.data.file !== null : view.mayHaveSource;
  const names = tabNames(
    view,
    trail.visits.length > 0,
    view.results ? (comments ?? view.results.commentCount) : 0,
  );
  const tabs = useTabs(
    firstTab(view, { hasCallee: carriers.length > 0, hasSource }),
    names,
    useLinkedComment() ? "thread" : null,
  );
  const { tab, isCodeInFront, select, showTrail } = tabs;

  const { start } = trail;
  const open = useCallback(
    (stop: Stop | null, { isAside = false } = {}) => {
      if (!stop) return;
      start(stop, { takesFocus: !isAside });
      showTrail({ isAside });
    },
    [start, showTrail],
  );

  // A call leads away, and leaves the variable marked. Any other name is first of all marked where it stands.
  const openName = useCallback(
    (name: ChosenName) => {
      open(definitionOf(name), { isAside: !name.isCall });
      if (name.isCall) return;
      setChosen(name.ref);
      setCursor(name.ref.line);
    },
    [open],
  );

  /** Goes round the calls that get the variable, from the cursor on. */
  function openNextCarrier() {
    const from = cursor ?? firstCarrier?.ref.line ?? 0;
    const next =
      lastCarrier?.ref.line === cursor
        ? carriers[carriers.indexOf(lastCarrier) + 1]
        : carriers.find(({ ref }) => ref.line >= from);
    const carrier = next ?? carriers[0];
    if (!carrier) return;
    setLastCarrier(carrier);
    setCursor(carrier.ref.line);
    open(definitionOf(carrier));
  }

  function showLine(line: number) {
    setCursor(line);
    select("code");
  }

  function startComment() {
    // The field must have the focus before the next key, which would otherwise be a vote.
    flushSync(() => select("thread"));
    commentField.current?.focus();
  }

  useKeys({
    g: () => select(names.graph && tab !== "graph" ? "graph" : "calls"),
    r: () => select("results"),
    m: names.thread ? startComment : undefined,
    b: openNextCarrier,
  });

  const panes: Record<Tab, ReactNode> = {
    changes: view.own?.change && <ChangesPane change={view.own.change} />,
    graph: (
      <GraphPane
        graphs={view.graphs}
        isShown={tab === "graph"}
        onOpen={(graph, node) => open(stopAtNode(view, graph, node))}
      />
    ),
    steps: <StepsPane steps={view.steps} listing={view.listing} onFollow={open} />,
    calls: <CallsTab hasNames={view.hasNames} source={source} isShown={tab === "calls"} onOpen={open} />,
    definition: <TrailPane trail={trail} isShown={tab === "definition"} onLeave={tabs.leaveTrail} />,
    rule: <RulePane view={view} />,
    guidelines: <GuidelinesPane view={view} />,
    results: <ResultsPane view={view} onChange={onChange} onLine={showLine} />,
    thread: (
      <ScrollRegion label="Thread">
        <div className="flex flex-1 flex-col p-3">
          {view.results ? (
            <Thread
              view={view}
              isShown={tab === "thread"}
              field={commentField}
              here={cursor ?? view.flaggedLine ?? undefined}
              onLine={showLine}
              onCount={setComments}
            />
          ) : (
            <Withheld view={view} onChange={onChange}>
              Other people's comments would sway your vote.
            </Withheld>
          )}
        </div>
      </ScrollRegion>
    ),
    copies: (
      <ScrollRegion label="Copies">
        <div className="p-3">
          <CopiesList view={view} />
        </div>
      </ScrollRegion>
    ),
  };

  return (
    <>
      <FindingHeading view={view} />
      <div className="grid min-h-0 flex-1 grid-cols-1 grid-rows-[auto_minmax(0,1fr)] md:grid-cols-[minmax(0,11fr)_minmax(0,9fr)]">
        <div
          className={`col-start-1 row-start-2 flex min-h-0 flex-col md:row-span-2 md:row-start-1 md:border-r ${isCodeInFront ? "" : "max-md:invisible"}`}
        >
          <CodePane
            view={view}
            source={source}
            cursor={cursor}
            chosen={chosen}
            decisiveLine={draft.line}
            onCursor={setCursor}
            onDecisive={onDraft && ((line) => onDraft({ ...draft, line: line === draft.line ? null : line }))}
            onName={openName}
            onUnchoose={() => setChosen(null)}
            onOpen={open}
          />
        </div>
        <PaneTabs names={names} side={tab} isCodeInFront={isCodeInFront} onSelect={select} />
        <div
          role="tabpanel"
          aria-label={names[tab] || undefined}
          className={`relative col-start-1 row-start-2 min-h-0 md:col-start-2 ${isCodeInFront ? "max-md:invisible" : ""}`}
        >
          {tabs.opened.map((opened) => (
            <Layer key={opened} isShown={opened === tab}>
              {panes[opened]}
            </Layer>
          ))}
        </div>
      </div>
    </>
  );
}

/** The fetched file can improve the code and its marks. The votes in `view` may be newer than it. */
function withSource(view: FindingView, improved: FindingView | null | undefined): FindingView {
  // A vote names the revision of `view`, so no other may be shown.
  if (improved?.revision !== view.revision || improved.codeVersion !== view.codeVersion) return view;
  const { graphs, own, consensus, results, audit } = view;
  const reading = improved.results?.reading ?? results?.reading ?? null;
  return { ...improved, graphs, own, consensus, audit, results: results && { ...results, reading } };
}
