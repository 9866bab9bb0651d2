// A regression estimator, also called prediction-powered inference: the audit corrects the predictions' bias.
import { type Interval, shareInterval } from "./interval";
import type { Stratum } from "./rounds";
import { sum } from "./vectors";

/** With fewer, a slope would mostly follow chance. */
const LEAST_FOR_A_SLOPE = 10;
const STEEPEST_SLOPE = 1.2;
/** Keeps a small sample that fits perfectly from claiming to have no error. */
const IMAGINARY_SQUARES = 0.5;

/** What to take an unanswered finding of a sample for: harmless, a bug, or like the answered ones. */
type Gap = 0 | 1 | "alike";

type ShareEstimate = Interval & {
  /** The size of a plain sample of an endless population that would be as sure. */
  sampleSize: number;
};

/**
 * The share of bugs in the strata together, with `gap` for what their samples lack. Predictions
 * that would not narrow the interval are not used. `gain` is how many times smaller they made the variance.
 */
export function estimateShare(strata: readonly Stratum[], gap: Gap): ShareEstimate & { gain: number } {
  const [plain, predicted] = [pooledShare(strata, gap, false), pooledShare(strata, gap, true)];
  return predicted.high - predicted.low < plain.high - plain.low
    ? { ...predicted, gain: predicted.sampleSize / plain.sampleSize }
    : { ...plain, gain: 1 };
}

function pooledShare(strata: readonly Stratum[], gap: Gap, predicts: boolean): ShareEstimate {
  const total = sum(strata.map(({ weight }) => weight));
  const parts = strata.map((stratum) => {
    const sampleWeight = sum(stratum.sample.map(({ weight }) => weight));
    const unanswered = gap === "alike" ? (shareAnswered([stratum]) ?? shareAnswered(strata) ?? 0) : gap;
    const points = stratum.sample.map(({ isBug, weight, prediction }) => ({
      answer: isBug === null ? unanswered : Number(isBug),
      prediction,
      weight: weight / sampleWeight,
    }));
    const { size } = stratum;
    const unseen = points.length >= size ? 0 : (size - points.length) / (size - 1);
    return { points, unseen, share: stratum.weight / total, ...fitLine(points, stratum, predicts) };
  });
  const mean = sum(parts.map((part) => part.share * part.mean));
  const estimate = sum(parts.map((part) => part.share * part.corrected));
  const varianceWith = (spread: (answer: number) => number) =>
    sum(
      parts.map(
        ({ points, share, unseen, unexplained }) =>
          unseen *
          unexplained *
          sum(points.map(({ answer, weight }) => (share * weight) ** 2 * spread(answer))),
      ),
    );
  // The weights alone give a variance that is steady in a small audit. The residuals notice when bugs weigh more.
  const spread = mean * (1 - mean);
  const variance = Math.max(
    varianceWith(() => 1),
    spread > 1e-9 ? varianceWith((answer) => (answer - mean) ** 2 / spread) : 0,
  );
  return { ...shareInterval(clamp(estimate, 0, 1), 1 / variance), sampleSize: 1 / variance };
}

function shareAnswered(strata: readonly Stratum[]): number | null {
  const answered = strata.flatMap(({ sample }) => sample).filter(({ isAnswered }) => isAnswered);
  const bugs = sum(answered.map(({ isBug, weight }) => (isBug ? weight : 0)));
  return answered.length > 0 ? bugs / sum(answered.map(({ weight }) => weight)) : null;
}

export const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);

/** Their weights add up to 1. */
type Point = { answer: number; prediction: number; weight: number };

/** `unexplained` is the share of the answers' variance that the predictions leave. If that is all, they are not used. */
function fitLine(points: Point[], { meanPrediction }: Stratum, predicts: boolean) {
  const meanOf = (value: (point: Point) => number) => sum(points.map((point) => point.weight * value(point)));
  const mean = meanOf(({ answer }) => answer);
  const plain = { mean, corrected: mean, unexplained: 1 };
  const count = points.length;
  const centre = meanOf(({ prediction }) => prediction);
  const spread = meanOf(({ prediction }) => (prediction - centre) ** 2);
  if (!predicts || count < LEAST_FOR_A_SLOPE || spread < 1e-12) return plain;

  const covariance = meanOf(({ answer, prediction }) => (answer - mean) * (prediction - centre));
  const slope = clamp(covariance / spread, 0, STEEPEST_SLOPE);
  const squaresAround = (by: number) =>
    IMAGINARY_SQUARES +
    count * meanOf(({ answer, prediction }) => (answer - mean - by * (prediction - centre)) ** 2);
  const unexplained = (squaresAround(slope) / squaresAround(0)) * ((count - 1) / (count - 2));
  return unexplained < 1 ? { mean, corrected: mean + slope * (meanPrediction - centre), unexplained } : plain;
}
