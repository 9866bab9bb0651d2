import { useCallback, useState } from "react";
import type { Tab } from "./side-tabs";

/** `before` is what was on show when the trail of definitions was opened. */
type View = { chosen: Tab | null; isCodeInFront: boolean; before?: View };

const AT_FIRST: View = { chosen: null, isCodeInFront: true };

/**
 * Which side pane is on show, and on a phone whether the code is in front of it. Until one is chosen, it is `first`,
 * unless the link to the page chose one.
 */
export function useTabs(first: Tab, names: Record<Tab, string | false>, linked: Tab | null) {
  const [view, setView] = useState<View>(
    linked && names[linked] ? { chosen: linked, isCodeInFront: false } : AT_FIRST,
  );
  // Confirming a vote takes away the tab of its changes.
  const tab = view.chosen && names[view.chosen] ? view.chosen : first;

  // A pane is made when it is first shown, and then stays as it was left.
  const [opened, setOpened] = useState([tab]);
  if (!opened.includes(tab)) setOpened([...opened, tab]);

  return {
    tab,
    opened,
    isCodeInFront: view.isCodeInFront,
    select: (wanted: Tab | "code") =>
      setView(
        wanted === "code" ? { ...view, isCodeInFront: true } : { chosen: wanted, isCodeInFront: false },
      ),

    /** Aside, a phone stays on the code. */
    showTrail: useCallback(({ isAside }: { isAside: boolean }) => {
      setView(({ before, ...now }) => ({
        chosen: "definition",
        isCodeInFront: isAside,
        before: { chosen: before ? before.chosen : now.chosen, isCodeInFront: now.isCodeInFront },
      }));
    }, []),
    leaveTrail: () => setView(view.before ?? AT_FIRST),
  };
}
