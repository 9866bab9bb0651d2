/** Answers far down the draw were not reached by chance, but a few gaps should not stop the sample. */
const LEAST_REACHED_SHARE = 0.8;

export interface Drawn {
  isAnswered: boolean;
  /** An expert has had it, and it has no answer: it was skipped, is disputed, or its code has changed. */
  isPassedOver: boolean;
}

/** The part of a draw that is a random sample: its longest opening stretch that experts have mostly reached. */
export function auditSample<Entry extends Drawn>(draw: readonly Entry[]): Entry[] {
  let reached = 0;
  let length = 0;
  for (const [index, { isAnswered, isPassedOver }] of draw.entries()) {
    if ((isAnswered || isPassedOver) && ++reached >= LEAST_REACHED_SHARE * (index + 1)) length = index + 1;
  }
  return draw.slice(0, length);
}
