import { useEffect, useEffectEvent, useReducer, useRef, useState } from "react";
import type { Query } from "@/components/ui/paths";
import { messageOf } from "@/lib/errors";
import type { FindingView } from "@/lib/review/view-finding";
import { clearSkips, draftOf, fetchNext, fetchView, saveSkip, saveVote } from "./finding-api";
import { advance, beginSitting, type Choice, isVote, takenIds } from "./sitting";
import { prefetchSource } from "./use-source";

/** The one on screen, and enough behind it for two quick keys. */
const QUEUE_LENGTH = 3;
const MOST_PASSED_OVER = 100;

export function useSitting(slug: string, first: FindingView | null, filters: Query) {
  const [sitting, dispatch] = useReducer(advance, first, beginSitting);
  const [problem, setProblem] = useState<string | null>(null);
  const isFetching = useRef(false);

  const fetchMore = useEffectEvent(async () => {
    isFetching.current = true;
    try {
      const view = await fetchNext(slug, {
        ...filters,
        except: takenIds(sitting).slice(0, MOST_PASSED_OVER).join(","),
      });
      if (view) prefetchSource(view.id);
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
    dispatch({ type: "chose", choice });
    const isSaved = await (isVote(choice) ? saveVote(view, choice) : saveSkip(view, choice));
    dispatch({ type: isSaved ? "saved" : "discarded", choice });
    if (!isSaved) return;
    setProblem(null);
    // The vote is safe. Without its results, the strip only says less.
    if (isVote(choice))
      dispatch({ type: "saved", choice, after: await fetchView(view.id).catch(() => undefined) });
  }

  /** Returns what was undone. */
  function undo(): Choice | undefined {
    const last = sitting.steps.at(-1);
    if (!last) return;
    const { view, choice } = last;
    // A vote on older code was not counting, so it is not put back.
    const earlier =
      view.own?.verdict && !view.own.isStale ? { ...draftOf(view), verdict: view.own.verdict } : null;
    dispatch({ type: "undone" });
    void (isVote(choice) ? saveVote(view, earlier) : saveSkip(view, null));
    return choice;
  }

  return {
    ...sitting,
    problem,
    choose,
    undo,
    retry: () => setProblem(null),
    change: (view: FindingView) => dispatch({ type: "changed", view }),
    bringBackSkipped: () => clearSkips(slug).then(() => dispatch({ type: "skipsCleared" })),
  };
}
