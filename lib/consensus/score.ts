import { AppError } from "@/lib/errors";
import { calibrate } from "./calibration";
import { type ReviewerRecord, reviewerAccuracy, reviewerRate, type SharedModel } from "./model";
import { addAt, at } from "./vectors";

export interface Score {
  /** The likeliest label. An exact tie goes to the first in the model's order. */
  label: string;
  confidence: number;
  probabilities: Record<string, number>;
}

interface ScoredVote {
  label: string;
  /** Null for a reviewer whom the last fit did not know. */
  reviewer: ReviewerRecord | null;
}

export interface ItemScore extends Score {
  /**
   * For each vote, in order, the natural logarithm of the factor by which it multiplies the odds of its
   * label, before calibration. Zero says nothing, and a negative vote counts against its own label.
   */
  weights: number[];
}

/** Sums of multiples of this step are exact, and so the same in any order. */
const EVIDENCE_STEP = 2 ** -30;

/** Scores one item with what the last fit learned, or with `initialModel` before any fit. */
export function scoreItem(shared: SharedModel, votes: readonly ScoredVote[]): ItemScore {
  const parts = votes.map((vote) => evidenceOf(shared, vote));
  const probabilities = calibrate(totalEvidence(shared, parts), votes.length, shared.calibration);
  return {
    ...scoreWriter(shared.labels)(probabilities),
    weights: parts.map((part) => weightOf(shared, part)),
  };
}

/** For each vote, the item's score from all the other votes. It takes linear time. */
export function scoreWithoutEach(shared: SharedModel, votes: readonly ScoredVote[]): Score[] {
  const parts = votes.map((vote) => evidenceOf(shared, vote));
  const total = totalEvidence(shared, parts);
  const toScore = scoreWriter(shared.labels);
  const others = new Float64Array(total.length);
  return parts.map(({ logRates }) => {
    for (let label = 0; label < total.length; label++) others[label] = at(total, label) - at(logRates, label);
    return toScore(calibrate(others, votes.length - 1, shared.calibration, others));
  });
}

/** Returns a function that names probabilities given in the order of `labels`. */
export function scoreWriter(labels: readonly string[]): (values: Float64Array) => Score {
  // Copying a template is fast, and keeps a label such as "__proto__" an ordinary key.
  const template = Object.fromEntries(labels.map((label) => [label, Number.NaN]));
  return (values) => {
    const probabilities = { ...template };
    let best = 0;
    labels.forEach((label, index) => {
      probabilities[label] = at(values, index);
      if (at(values, index) > at(values, best)) best = index;
    });
    return { label: labels[best] ?? "", confidence: at(values, best), probabilities };
  };
}

interface VoteEvidence {
  given: number;
  /** The log-probability of this vote under each true label. */
  logRates: Float64Array;
}

function evidenceOf(shared: SharedModel, { label, reviewer }: ScoredVote): VoteEvidence {
  const given = shared.labels.indexOf(label);
  if (given < 0) {
    throw new AppError("invalid_input", `"${label}" is not one of the labels ${shared.labels.join(", ")}.`);
  }
  const accuracy = reviewerAccuracy(reviewer?.correct ?? 0, reviewer?.checked ?? 0, shared.crowdAccuracy);
  const logRates = new Float64Array(shared.labels.length);
  shared.crowdRates.forEach((rates, truth) => {
    const count = reviewer?.counts[given]?.[truth] ?? 0;
    const seen = reviewer?.seen[truth] ?? 0;
    const rate = reviewerRate(count, seen, truth === given, rates.length, rates[given] ?? 0, accuracy);
    logRates[truth] = exactLog(rate);
  });
  return { given, logRates };
}

function exactLog(probability: number): number {
  return Math.round(Math.log(probability) / EVIDENCE_STEP) * EVIDENCE_STEP;
}

function totalEvidence(shared: SharedModel, parts: readonly VoteEvidence[]): Float64Array {
  const total = Float64Array.from(shared.prior, exactLog);
  for (const { logRates } of parts) {
    for (let label = 0; label < total.length; label++) addAt(total, label, at(logRates, label));
  }
  return total;
}

function weightOf({ prior }: SharedModel, { given, logRates }: VoteEvidence): number {
  let otherShare = 0;
  let otherRate = 0;
  prior.forEach((share, truth) => {
    if (truth === given) return;
    otherShare += share;
    otherRate += share * Math.exp(at(logRates, truth));
  });
  return otherShare === 0 ? 0 : at(logRates, given) - Math.log(otherRate / otherShare);
}
