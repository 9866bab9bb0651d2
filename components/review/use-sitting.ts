import { useEffect, useEffectEvent, useReducer, useRef, useState } from "react";
import { prefetchSource } from "@/components/source/use-source";
import type { Voter } from "@/lib/accounts/voter";
import { messageOf } from "@/lib/errors";
import type { Query } from "@/lib/fields";
import type { FindingView } from "@/lib/review/view-finding";
import { clearSkips, fetchNext, fetchResults, fetchView, saveSkip, saveUndo, saveVote } from "./finding-api";
import { newKey } from "./new-key";
import { advance, beginSitting, type Choice, isVote, type Step, takenIds } from "./sitting";

/** The one on screen, and enough behind it for two quick keys. */
const QUEUE_LENGTH = 3;
const MOST_PASSED_OVER = 100;

export function useSitting(voter: Voter, slug: string, first: FindingView | null, filters: Query) {
  const [sitting, dispatch] = useReducer(advance, first, beginSitting);
  const [problem, setProblem] = useState<string | null>(null);
  const isFetching = useRef(false);
  /** How each step's saving ended, which an undone step no longer records. */
  const savings = useRef(new Map<string, Promise<{ isStale: boolean } | undefined>>());

  const fetchMore = useEffectEvent(async () => {
    isFetching.current = true;
    try {
      const view = await fetchNext(voter, slug, {
        ...filters,
        except: takenIds(sitting).slice(0, MOST_PASSED_OVER).join(","),
      });
      if (view) prefetchSource(view);
      dispatch({ type: "fetched", view });
    } catch (error) {
      setProblem(messageOf(error));
    } finally {
      isFetching.current = false;
    }
  });
  useEffect(() => {
    const needsMore = sitting.queue.length < QUEUE_LENGTH && !sitting.isExhausted;
    if (needsMore && problem === null && !isFetching.current) void fetchMore();
  }, [sitting, problem]);

  async function choose(choice: Choice) {
    const [view] = sitting.queue;
    if (!view) return;
    const key = newKey();
    dispatch({ type: "chose", key, choice });
    const saving = isVote(choice)
      ? saveVote(voter, view, choice, key).then((outcome) => outcome?.answer)
      : saveSkip(voter, view, choice).then((outcome) => (outcome ? { isStale: false } : undefined));
    savings.current.set(key, saving);
    const saved = await saving;
    if (!saved) return dispatch({ type: "discarded", key });
    dispatch({ type: "saved", key, isStale: saved.isStale });
    setProblem(null);
  }

  async function undo(step: Step) {
    dispatch({ type: "undone" });
    if (await saveUndo(voter, step.view, step.key)) {
      // Another tab may have cast the vote that is now back.
      const view = await fetchView(step.view).catch(() => null);
      if (view) dispatch({ type: "changed", view });
      return;
    }
    const saved = await savings.current.get(step.key);
    if (saved) dispatch({ type: "undoDiscarded", step: { ...step, isSaved: true, isStale: saved.isStale } });
  }

  async function showResults(step: Step): Promise<void> {
    // The vote is safe. Without its results, the screen only says less.
    const after = await fetchResults(step.view).catch(() => null);
    if (after) dispatch({ type: "resultsArrived", key: step.key, after });
  }

  return {
    ...sitting,
    problem,
    choose,
    undo,
    showResults,
    retry: () => setProblem(null),
    change: (view: FindingView) => dispatch({ type: "changed", view }),
    bringBackSkipped: () => clearSkips(voter, slug).then(() => dispatch({ type: "skipsCleared" })),
  };
}
