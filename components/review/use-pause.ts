import { useEffect, useEffectEvent } from "react";

/** How long a vote's results wait, so that a slip can be undone unseen. */
export const RESULTS_PAUSE_MS = 3_000;

/** Runs `action` once `subject` has stayed the same for a while. A falsy one runs nothing. */
export function usePause(subject: unknown, milliseconds: number, action: () => unknown): void {
  const act = useEffectEvent(action);
  useEffect(() => {
    if (!subject) return;
    const timer = setTimeout(() => act(), milliseconds);
    return () => clearTimeout(timer);
  }, [subject, milliseconds]);
}
