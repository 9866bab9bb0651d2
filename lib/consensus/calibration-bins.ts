import { type Interval, shareInterval } from "./interval";
import { type Statistic, unavailable } from "./statistic";
import { sum } from "./vectors";

/** With fewer audited findings than this, confidence is not yet calibrated. */
export const AUDITS_TO_CALIBRATE = 30;

interface CheckedCall {
  confidence: number;
  correct: boolean;
}

export interface CalibrationBin {
  /** The bin holds confidences from `from` up to `to`. Only the last includes its upper end. */
  from: number;
  to: number;
  calls: number;
  meanConfidence: number;
  accuracy: Interval;
}

interface CalibrationTable {
  /** Empty bins are left out. */
  bins: CalibrationBin[];
  /** The gap between confidence and accuracy, averaged over the calls. */
  meanGap: number;
}

/** Narrower at the top, where the thresholds lie. */
const LOWER_EDGES = [0, 0.6, 0.75, 0.9, 0.95];

/** Sets confidence against how often it was right. Pass each audited item's `crowd` score. */
export function calibrationBins(calls: readonly CheckedCall[]): Statistic<CalibrationTable> {
  if (calls.length < AUDITS_TO_CALIBRATE) return unavailable("audits", AUDITS_TO_CALIBRATE - calls.length);

  const bins = LOWER_EDGES.flatMap((from, index): CalibrationBin[] => {
    const next = LOWER_EDGES[index + 1] ?? Number.POSITIVE_INFINITY;
    const inside = calls.filter(({ confidence }) => confidence >= from && confidence < next);
    if (inside.length === 0) return [];
    const meanConfidence = sum(inside.map((call) => call.confidence)) / inside.length;
    const accuracy = shareInterval(
      inside.filter((call) => call.correct).length / inside.length,
      inside.length,
    );
    return [{ from, to: Math.min(next, 1), calls: inside.length, meanConfidence, accuracy }];
  });
  const gaps = bins.map((bin) => bin.calls * Math.abs(bin.meanConfidence - bin.accuracy.estimate));
  return { available: true, bins, meanGap: sum(gaps) / calls.length };
}
