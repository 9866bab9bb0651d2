"use client";

import { createContext, type ReactNode, use, useState } from "react";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { newRulePath } from "@/components/ui/paths";

type Selection = { ids: string[]; isFull: boolean; toggle(id: string): void };

const Context = createContext<Selection | null>(null);

/** Findings that a maintainer ticks, to decide them at once. They stay ticked from page to page. */
export function Selecting({ slug, most, children }: { slug: string; most: number; children: ReactNode }) {
  const [ids, setIds] = useState<string[]>([]);
  const toggle = (id: string) =>
    setIds(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
  const isFull = ids.length >= most;
  return (
    <Context value={{ ids, isFull, toggle }}>
      {children}
      {ids.length > 0 && (
        <div className="card sticky bottom-3 flex flex-wrap items-center gap-2 px-3 py-2 shadow-lg">
          <output className="flex-1 font-medium">
            {`${countOf(ids.length, "finding")} selected${isFull ? ". For more, use a filter." : ""}`}
          </output>
          <button type="button" className="button" onClick={() => setIds([])}>
            Clear
          </button>
          <Link href={newRulePath(slug, { id: ids, branch: "*" })} className="button button-primary">
            Decide the selected
          </Link>
        </div>
      )}
    </Context>
  );
}

export function SelectBox({ id, place }: { id: string; place: string }) {
  const selection = use(Context);
  if (!selection) return null;
  const isTicked = selection.ids.includes(id);
  return (
    <label className="-ml-1 flex size-6 shrink-0 items-center justify-center self-start">
      <input
        type="checkbox"
        aria-label={`Select ${place}`}
        className="size-4"
        checked={isTicked}
        disabled={selection.isFull && !isTicked}
        onChange={() => selection.toggle(id)}
      />
    </label>
  );
}
