// The state of one sitting at the review queue. Each choice shows at once, and is saved behind it.
import type { FindingView } from "@/lib/review/view-finding";
import type { Vote } from "./finding-api";

export type Choice = Vote | { cannotTell: boolean };

export type Step = {
  /** Its name here and on the server. */
  key: string;
  view: FindingView;
  choice: Choice;
  isSaved: boolean;
  /** The code had changed by the time the vote arrived. */
  isStale?: boolean;
  /** The finding with its results, once they have been asked for. */
  after?: FindingView;
};

export type Sitting = {
  /** The first is on screen, and the others are prefetched. */
  queue: FindingView[];
  steps: Step[];
  /** The server has no further finding. */
  isExhausted: boolean;
};

export type SittingEvent =
  | { type: "fetched"; view: FindingView | null }
  | { type: "changed"; view: FindingView }
  | { type: "chose"; key: string; choice: Choice }
  | { type: "saved"; key: string; isStale: boolean }
  | { type: "resultsArrived"; key: string; after: FindingView }
  | { type: "discarded"; key: string }
  | { type: "undone" }
  | { type: "undoDiscarded"; step: Step }
  | { type: "skipsCleared" };

export const isVote = (choice: Choice): choice is Vote => "verdict" in choice;

/** A vote that counts, and whose results have not been fetched. */
export const awaitsResults = ({ choice, isSaved, isStale, after }: Step): boolean =>
  isVote(choice) && isSaved && !isStale && !after;

export const beginSitting = (first: FindingView | null): Sitting => ({
  queue: first ? [first] : [],
  steps: [],
  isExhausted: first === null,
});

/** Findings that the server would still offer, though the reviewer has them or is done with them. */
export const takenIds = ({ queue, steps }: Sitting): string[] =>
  [...queue, ...steps.filter((step) => !step.isSaved).map((step) => step.view)].map(({ id }) => id);

/** A prefetched finding does not know of the audit votes that were cast since. */
export function withAuditProgress(view: FindingView | undefined, steps: Step[]): FindingView | undefined {
  if (!view?.audit) return view;
  const audited = steps.flatMap(({ view, choice }) => (isVote(choice) && view.audit) || []);
  const answered = Math.max(view.audit.answered, (audited[0]?.answered ?? 0) + audited.length);
  return { ...view, audit: { ...view.audit, answered } };
}

export function advance(sitting: Sitting, event: SittingEvent): Sitting {
  const { queue, steps } = sitting;
  const withStep = (key: string, news: Partial<Step>) =>
    steps.map((step) => (step.key === key ? { ...step, ...news } : step));
  switch (event.type) {
    case "fetched":
      if (!event.view) return { ...sitting, isExhausted: true };
      return {
        ...sitting,
        queue: takenIds(sitting).includes(event.view.id) ? [...queue] : [...queue, event.view],
      };
    case "changed":
      return {
        ...sitting,
        queue: queue.map((view) => (view.id === event.view.id ? { ...event.view, audit: view.audit } : view)),
      };
    case "chose": {
      const [view, ...rest] = queue;
      return view
        ? {
            ...sitting,
            queue: rest,
            steps: [...steps, { key: event.key, view, choice: event.choice, isSaved: false }],
          }
        : sitting;
    }
    case "saved": {
      const { key, isStale } = event;
      // The server offers the new code for another vote.
      const isExhausted = sitting.isExhausted && !isStale;
      return { ...sitting, steps: withStep(key, { isSaved: true, isStale }), isExhausted };
    }
    case "resultsArrived":
      return { ...sitting, steps: withStep(event.key, { after: event.after }) };
    case "discarded":
      return { ...sitting, steps: steps.filter(({ key }) => key !== event.key), isExhausted: false };
    case "undone": {
      const last = steps.at(-1);
      if (!last) return sitting;
      // After a stale vote, the queue may hold the finding again.
      const others = queue.filter(({ id }) => id !== last.view.id);
      return { ...sitting, queue: [last.view, ...others], steps: steps.slice(0, -1) };
    }
    case "undoDiscarded": {
      // The step stands after all, unless a later choice has replaced it.
      const rest = queue.filter(({ id }) => id !== event.step.view.id);
      return rest.length < queue.length
        ? { ...sitting, queue: rest, steps: [...steps, event.step] }
        : sitting;
    }
    case "skipsCleared":
      return { ...sitting, steps: steps.filter((step) => isVote(step.choice)), isExhausted: false };
  }
}
