/** No vote settles an item alone. */
export const MIN_VOTES = 2;
/** An item still in doubt after this many votes needs an expert, not another vote. */
export const MAX_VOTES = 9;

interface Progress {
  confidence: number;
  voteCount: number;
  threshold: number;
}

export function isSettled({ confidence, voteCount, threshold }: Progress): boolean {
  return voteCount >= MIN_VOTES && confidence >= threshold;
}

export function needsVote(progress: Progress): boolean {
  return !isSettled(progress) && progress.voteCount < MAX_VOTES;
}

/**
 * Orders the queue, higher first: 0 for an unopened item, 1 for one that needs no more votes, and up to 2
 * for the rest. A vote helps most where the two leading labels are close and few votes hold them there.
 */
export function votePriority(item: Progress & { probabilities: Readonly<Record<string, number>> }): number {
  if (item.voteCount === 0) return 0;
  if (!needsVote(item)) return 1;
  const [first = 1, second = 0] = Object.values(item.probabilities).sort((a, b) => b - a);
  return 1 + (1 - (first - second)) / Math.sqrt(item.voteCount);
}
