// Votes and skips on their way to the server. It outlives the review screen, so leaving that loses none.
import { useSyncExternalStore } from "react";
import { outdatingPages } from "@/components/ui/outdated-pages";
import { RequestError, type RequestOptions, request } from "@/components/ui/request";
import type { Voter } from "@/lib/accounts/voter";
import { messageOf } from "@/lib/errors";

type Change = Omit<RequestOptions, "voter"> & { what: string; method: string; path: string };

/** Null if the reviewer gave the change up. */
export type Outcome<Answer = unknown> = { answer: Answer } | null;

export type Stall = {
  outbox: Outbox;
  what: string;
  count: number;
  /** Null while the server has yet to answer. */
  cause: string | null;
  needsSignIn: boolean;
};

const SLOW_MS = 1_500;
const RETRY_MS = 4_000;

const outboxes = new Map<number, Outbox>();
const listeners = new Set<() => void>();
const NO_STALLS: Stall[] = [];
let stalls = NO_STALLS;

/** One voter's changes, sent in order and only as that voter. Those of someone who has left hold up nobody else's. */
class Outbox {
  readonly waiting: (Change & { settle: (outcome: Outcome) => void })[] = [];
  private isSending = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(readonly voter: Voter) {}

  add(change: Change): Promise<Outcome> {
    return new Promise((settle) => {
      this.waiting.push({ ...change, settle });
      if (this.stall) this.report(this.stall);
      void this.sendWaiting();
    });
  }

  async sendWaiting(): Promise<void> {
    const [next] = this.waiting;
    if (this.isSending) return;
    if (!next) return this.report(null);
    this.isSending = true;
    this.later(SLOW_MS, () => this.report({ cause: null, needsSignIn: false }));
    try {
      const answer = await outdatingPages(request(next.method, next.path, { ...next, voter: this.voter }));
      this.finishFirst({ answer });
    } catch (error) {
      this.isSending = false;
      const needsSignIn = error instanceof RequestError && error.status === 401;
      this.report({ cause: messageOf(error), needsSignIn });
      this.later(RETRY_MS, () => this.sendWaiting());
    }
  }

  /** Drops the change that holds up the others. */
  giveUpFirst(): void {
    if (!this.isSending) this.finishFirst(null);
  }

  private finishFirst(outcome: Outcome): void {
    clearTimeout(this.timer);
    this.isSending = false;
    this.waiting.shift()?.settle(outcome);
    void this.sendWaiting();
  }

  private later(delay: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }

  private get stall(): Stall | undefined {
    return stalls.find(({ outbox }) => outbox === this);
  }

  private report(trouble: Pick<Stall, "cause" | "needsSignIn"> | null): void {
    const [first] = this.waiting;
    const others = stalls.filter(({ outbox }) => outbox !== this);
    const own = trouble &&
      first && { ...trouble, outbox: this, what: first.what, count: this.waiting.length };
    stalls = own ? [...others, own] : others;
    for (const listener of listeners) listener();
  }
}

export function send<Answer>(voter: Voter, change: Change): Promise<Outcome<Answer>> {
  const outbox = outboxes.get(voter.id) ?? new Outbox(voter);
  outboxes.set(voter.id, outbox);
  addEventListener("beforeunload", warnIfUnsaved);
  return outbox.add(change) as Promise<Outcome<Answer>>;
}

export function warnIfUnsaved(event: BeforeUnloadEvent): void {
  if ([...outboxes.values()].some(({ waiting }) => waiting.length > 0)) event.preventDefault();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useStalls = (): Stall[] =>
  useSyncExternalStore(
    subscribe,
    () => stalls,
    () => NO_STALLS,
  );
