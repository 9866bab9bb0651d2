// Votes and skips on their way to the server. It outlives the review screen, so leaving that loses none.
import { useSyncExternalStore } from "react";
import { outdatingPages } from "@/components/ui/outdated-pages";
import { RequestError, request } from "@/components/ui/request";
import { messageOf } from "@/lib/errors";

type Change = { what: string; method: "PUT" | "DELETE"; path: string; body?: unknown };
type Waiting = Change & { settle: (isSaved: boolean) => void };
type Stall = { what: string; count: number; cause: string; needsSignIn: boolean };

const RETRY_MS = 4_000;

const waiting: Waiting[] = [];
const listeners = new Set<() => void>();
let stall: Stall | null = null;
let isSending = false;
let retryTimer: ReturnType<typeof setTimeout> | undefined;

/** Changes are sent in order. Resolves to true once saved, or to false if the reviewer gives it up. */
export function send(change: Change): Promise<boolean> {
  return new Promise((settle) => {
    waiting.push({ ...change, settle });
    addEventListener("beforeunload", warnBeforeLeaving);
    void sendWaiting();
  });
}

export async function sendWaiting(): Promise<void> {
  if (isSending) return;
  isSending = true;
  clearTimeout(retryTimer);
  try {
    for (let next = waiting[0]; next; next = waiting[0]) {
      await outdatingPages(request(next.method, next.path, next.body));
      waiting.shift()?.settle(true);
    }
    setStall(null);
  } catch (error) {
    const needsSignIn = error instanceof RequestError && [401, 404].includes(error.status);
    setStall({ what: waiting[0]?.what ?? "", count: waiting.length, cause: messageOf(error), needsSignIn });
    retryTimer = setTimeout(sendWaiting, RETRY_MS);
  } finally {
    isSending = false;
  }
}

/** Drops the change that holds up the others. */
export function giveUpFirst(): void {
  if (isSending) return;
  waiting.shift()?.settle(false);
  void sendWaiting();
}

function setStall(next: Stall | null): void {
  stall = next;
  for (const listener of listeners) listener();
}

function warnBeforeLeaving(event: BeforeUnloadEvent): void {
  // One healthy request in flight outlives the page.
  if (waiting.length > (stall ? 0 : 1)) event.preventDefault();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useStall = (): Stall | null =>
  useSyncExternalStore(
    subscribe,
    () => stall,
    () => null,
  );
