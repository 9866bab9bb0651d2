import { type KeyboardEvent, useSyncExternalStore } from "react";

const WIDE = "(min-width: 48rem)";

function watchWidth(listener: () => void): () => void {
  const query = matchMedia(WIDE);
  query.addEventListener("change", listener);
  return () => query.removeEventListener("change", listener);
}

type Props<Tab extends string> = {
  /** The side pane's tabs. On a phone, the code is a tab too. */
  names: Partial<Record<Tab, string | false | undefined>>;
  side: Tab;
  isCodeInFront: boolean;
  onSelect: (tab: Tab | "code") => void;
};

export function PaneTabs<Tab extends string>({ names, side, isCodeInFront, onSelect }: Props<Tab>) {
  const isWide = useSyncExternalStore(
    watchWidth,
    () => matchMedia(WIDE).matches,
    () => true,
  );
  const selected = isCodeInFront && !isWide ? "code" : side;
  const tabs = Object.entries({ code: "Code", ...names }).filter(([, name]) => name) as [
    Tab | "code",
    string,
  ][];

  function moveFocus(event: KeyboardEvent<HTMLButtonElement>) {
    const { previousElementSibling, nextElementSibling } = event.currentTarget;
    const neighbour = { ArrowLeft: previousElementSibling, ArrowRight: nextElementSibling }[event.key];
    (neighbour as HTMLElement | null | undefined)?.focus();
  }

  return (
    <div
      role="tablist"
      aria-label="Panes"
      className="flex h-9 overflow-x-auto border-b px-1 md:col-start-2 md:row-start-1 compact:h-7 flat:h-6.25"
    >
      {tabs.map(([tab, name]) => (
        <button
          key={tab}
          type="button"
          role="tab"
          aria-selected={tab === selected}
          className={`border-y-2 border-transparent px-2.5 text-xs max-sm:px-1.5 whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-selected:border-b-accent aria-selected:font-medium aria-selected:text-ink ${tab === "code" ? "md:hidden" : ""}`}
          onClick={() => onSelect(tab)}
          onKeyDown={moveFocus}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
