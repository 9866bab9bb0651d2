import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Verdict } from "@/lib/finding/verdict";
import type { FindingView } from "@/lib/review/view-finding";
import {
  type Draft,
  draftOf,
  fetchResults,
  fetchView,
  saveVote,
  saveWithdrawal,
  standingVote,
  type Vote,
} from "./finding-api";
import { warnIfUnsaved } from "./outbox";
import { RESULTS_PAUSE_MS, usePause } from "./use-pause";

const TYPING_PAUSE_MS = 1_000;

const isSameDraft = (one: Draft, other: Draft): boolean =>
  one.reason.trim() === other.reason.trim() &&
  one.line === other.line &&
  one.tags.join() === other.tags.join();

/** The vote on a finding's own page. Once there is one, changes to its reason, line and tags save themselves. */
export function useOwnVote(initial: FindingView) {
  const [view, setView] = useState(initial);
  /** What this page has sent, until a view that includes it arrives. */
  const [changes, setChanges] = useState<{ vote: Vote | null; isSaved: boolean }[]>([]);
  /** `isNew` until it is sent, so that a reason from another tab is never taken for an edit here. */
  const [edit, setEdit] = useState<{ draft: Draft; isNew: boolean } | null>(null);
  const changesMade = useRef(0);

  const latest = changes.at(-1);
  const vote = latest ? latest.vote : standingVote(view);
  const draft = edit?.draft ?? draftOf(view);

  /** An answer that a later change has overtaken is dropped. */
  async function reload(fetcher: typeof fetchView, made = changesMade.current) {
    const fresh = made === changesMade.current && (await fetcher(view).catch(() => null));
    if (!fresh || made !== changesMade.current) return;
    setView(fresh);
    setChanges([]);
  }

  async function save(next: Vote | null) {
    if (!view.voter) return;
    const made = ++changesMade.current;
    const change = { vote: next, isSaved: false };
    setChanges((earlier) => [...earlier, change]);
    setEdit({ draft, isNew: false });
    const outcome = await (next ? saveVote(view.voter, view, next) : saveWithdrawal(view.voter, view));
    const ended = outcome ? [{ ...change, isSaved: true }] : [];
    setChanges((all) => all.flatMap((other) => (other === change ? ended : other)));
    if (outcome) await reload(fetchView, made);
    else if (vote) setEdit(null);
  }

  const isEdited = vote !== null && edit?.isNew === true && !isSameDraft(draft, vote);
  const saveEdit = () => void (isEdited && save({ ...draft, verdict: vote.verdict }));
  usePause(isEdited && edit, draft.reason.trim() === vote?.reason.trim() ? 0 : TYPING_PAUSE_MS, saveEdit);
  useLeaving(saveEdit);
  const awaitsResults = vote !== null && !view.results && latest?.isSaved !== false;
  usePause(awaitsResults && (latest ?? view), RESULTS_PAUSE_MS, () => reload(fetchResults));

  return {
    view,
    setView,
    draft,
    setDraft: (next: Draft) => setEdit({ draft: next, isNew: true }),
    saveEdit,
    verdict: vote?.verdict ?? null,
    isUnsaved: isEdited || latest?.isSaved === false,
    cast: (verdict: Verdict) => save({ ...draft, verdict }),
    withdraw: () => save(null),
  };
}

/** Runs `save` when the page is left in any way. A phone may end a hidden page without warning. */
function useLeaving(save: () => void): void {
  const leave = useEffectEvent(save);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const unload = (event: BeforeUnloadEvent) => {
      leave();
      warnIfUnsaved(event);
    };
    addEventListener("beforeunload", unload, { signal });
    document.addEventListener("visibilitychange", () => leave(), { signal });
    return () => {
      listening.abort();
      leave();
    };
  }, []);
}
