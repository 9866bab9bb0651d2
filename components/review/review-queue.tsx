"use client";

import { useMemo, useState } from "react";
import { ActiveFilters } from "@/components/findings/active-filters";
import { unknownText } from "@/components/findings/facet-text";
import { Badge } from "@/components/ui/badge";
import { withQuery } from "@/components/ui/paths";
import { Pending } from "@/components/ui/pending";
import type { Voter } from "@/lib/accounts/voter";
import type { Query } from "@/lib/fields";
import type { FindingView } from "@/lib/review/view-finding";
import { type Draft, draftOf, standingVote } from "./finding-api";
import { FindingScreen } from "./finding-screen";
import { KeyButton } from "./key-button";
import { PreviousStrip } from "./previous-strip";
import { awaitsResults, isVote, withAuditProgress } from "./sitting";
import { SittingSummary } from "./sitting-summary";
import { RESULTS_PAUSE_MS, usePause } from "./use-pause";
import { useSitting } from "./use-sitting";
import { VoteBar } from "./vote-bar";

type Props = {
  voter: Voter;
  slug: string;
  first: FindingView | null;
  filters: Query;
  unknownFilters: string[];
};

export function ReviewQueue({ voter, slug, first, filters, unknownFilters }: Props) {
  const sitting = useSitting(voter, slug, first, filters);
  const [isStopped, setIsStopped] = useState(false);
  const [edited, setEdited] = useState<Draft & { id: string }>();
  const view = useMemo(
    () => withAuditProgress(sitting.queue[0], sitting.steps),
    [sitting.queue, sitting.steps],
  );
  const last = sitting.steps.at(-1);
  const draft =
    view &&
    (edited?.id === view.id
      ? { reason: edited.reason, line: edited.line, tags: edited.tags }
      : draftOf(view));
  const setDraft = (next: Draft) => view && setEdited({ ...next, id: view.id });

  function undo() {
    if (!last) return;
    const { choice } = last;
    // What was typed comes back. If nothing was, the field shows the reason of the vote that is restored.
    if (isVote(choice))
      setEdited(
        choice.reason || choice.line || choice.tags.length > 0 ? { ...choice, id: last.view.id } : undefined,
      );
    void sitting.undo(last);
    setIsStopped(false);
  }

  const isFinished = !view && sitting.isExhausted;
  const isReviewing = !isFinished && !isStopped;
  // The strip shows the last vote's results, and the summary counts those of all.
  const awaited = (isReviewing ? sitting.steps.slice(-1) : sitting.steps).filter(awaitsResults);
  usePause(awaited.at(-1), RESULTS_PAUSE_MS, async () => {
    for (const step of awaited) await sitting.showResults(step);
  });

  const { skippedBefore: _, ...shownFilters } = filters;
  const activeFilters = (
    <>
      <ActiveFilters filters={shownFilters} pathWith={(changed) => withQuery(`/p/${slug}/review`, changed)} />
      {unknownFilters.length > 0 && <Badge tone="caution">{unknownText(unknownFilters)}</Badge>}
    </>
  );
  return (
    <div data-fills-screen className="flex min-h-0 flex-1 flex-col bg-surface">
      {!isReviewing && (
        <SittingSummary
          slug={slug}
          steps={sitting.steps}
          isFinished={isFinished}
          isWide={filters.scope === "all"}
          onContinue={() => setIsStopped(false)}
          onBringBack={sitting.bringBackSkipped}
        >
          {activeFilters}
        </SittingSummary>
      )}
      {isReviewing && view && draft && (
        <FindingScreen
          key={`${view.id} ${view.revision}`}
          view={view}
          draft={draft}
          onDraft={setDraft}
          onChange={sitting.change}
        />
      )}
      {isReviewing && !view && (
        <div className="flex-1">
          <h1 className="sr-only">Review</h1>
          <Pending what="the next finding" problem={sitting.problem} retry={sitting.retry} />
        </div>
      )}
      <PreviousStrip
        step={last}
        votes={sitting.steps.filter((step) => isVote(step.choice)).length}
        current={isReviewing ? view : undefined}
        onUndo={undo}
        onResults={sitting.showResults}
      >
        {isReviewing && activeFilters}
      </PreviousStrip>
      {isReviewing && (
        <VoteBar
          view={view}
          chosen={view && standingVote(view)?.verdict}
          draft={draft}
          onDraft={setDraft}
          onVote={(verdict) => draft && sitting.choose({ ...draft, verdict })}
        >
          <KeyButton shortcut="s" onPress={() => sitting.choose({ cannotTell: false })}>
            Skip
          </KeyButton>
          <KeyButton shortcut="t" onPress={() => sitting.choose({ cannotTell: true })}>
            Cannot tell
          </KeyButton>
          <KeyButton shortcut="q" onPress={() => setIsStopped(true)}>
            Stop
          </KeyButton>
        </VoteBar>
      )}
    </div>
  );
}
