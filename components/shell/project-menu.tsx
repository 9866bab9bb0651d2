import { ChevronDown } from "lucide-react";
import { useEffect, useRef } from "react";
import { Link } from "@/components/ui/link";

const ITEM = "block truncate rounded px-3 py-1.5 hover:bg-sunken";

/** It closes on Escape, on a choice, and when a click or the focus goes elsewhere. */
export function ProjectMenu({ current, slugs }: { current: string; slugs: string[] }) {
  const menu = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    function close(event: Event) {
      const details = menu.current;
      if (!details?.open || !(event.target instanceof Element)) return;
      const isInside = details.contains(event.target);
      if (event instanceof KeyboardEvent) {
        if (event.key !== "Escape") return;
        if (isInside) details.querySelector("summary")?.focus();
      } else if (isInside && !(event.type === "click" && event.target.closest("a"))) return;
      details.open = false;
    }
    const listening = new AbortController();
    for (const type of ["keydown", "pointerdown", "focusin", "click"])
      document.addEventListener(type, close, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  return (
    <details ref={menu} className="relative">
      <summary className="button button-quiet text-ink">
        <span className="max-w-28 truncate sm:max-w-64">{current}</span>
        <ChevronDown size={14} />
      </summary>
      <nav
        aria-label="Projects"
        className="card absolute z-20 mt-1 max-h-96 w-64 overflow-y-auto p-1 shadow-lg"
      >
        {slugs.map((slug) => (
          <Link key={slug} href={`/p/${slug}`} className={ITEM}>
            {slug}
          </Link>
        ))}
        <Link href="/" className={`${ITEM} text-muted`}>
          All projects
        </Link>
      </nav>
    </details>
  );
}
