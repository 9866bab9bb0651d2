import { useEffect, useState } from "react";
import { newKey } from "@/components/review/new-key";
import type { Written } from "./use-thread";

type Words = Omit<Written, "key">;

/** A browser may refuse storage, or have none left. The draft then lasts only as long as its form. */
function inStorage(work: (storage: Storage) => void): void {
  try {
    work(sessionStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

/** What is being written. The tab keeps it under `name`, through a reload, a sign-in or the queue's moving on. */
export function useDraft(name: string, initial: Words) {
  const slot = `vetboard.draft.${name}`;
  const [draft, setDraft] = useState<Written | null>(null);
  useEffect(() => inStorage((storage) => setDraft(JSON.parse(storage.getItem(slot) ?? "null"))), [slot]);

  const current = draft ?? { ...initial, key: "unchanged" };
  return {
    draft: current,
    change(words: Partial<Words>) {
      // The last words may have arrived though their answer did not, and other words must not replace them.
      const next = { ...current, ...words, key: newKey() };
      setDraft(next);
      inStorage((storage) => storage.setItem(slot, JSON.stringify(next)));
    },
    discard() {
      setDraft(null);
      inStorage((storage) => storage.removeItem(slot));
    },
  };
}
