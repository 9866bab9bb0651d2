import { auditSample } from "./audit-sample";
import { type Interval, shareInterval } from "./interval";
import { clamp, estimateShare } from "./regression";
import { drawAmong, type Item, type Round, stratify } from "./rounds";
import { type Statistic, unavailable } from "./statistic";
import { sum } from "./vectors";

export interface BugEstimate {
  /** The share that are bugs, from 0 to 1. */
  share: Interval;
  /** How many are bugs, in whole findings or loops. */
  count: Interval;
  /** Experts have answered every one. */
  isExact: boolean;
  /** The answers in the random sample. */
  audited: number;
  /** Findings in the sample that have no answer. The interval allows each to be anything. */
  gaps: number;
  /** How much wider that makes the share's interval. */
  gapsCost: number;
  /** Unanswered findings that no sample stands for. The interval allows each of those to be anything too. */
  uncovered: number;
  /** How many more answers an audit with no predictions would need for the same interval. */
  answersSaved: number;
  /** About how many more audits would narrow the share to ±5 points. */
  moreAudits: number;
}

const MIN_AUDITS = 10;
const TARGET_MARGIN = 0.05;
/** Sums of weights are not exact. */
const ROUNDING = 1e-9;

/** How many of `items` are bugs. They may be any part of what the rounds drew from, if no answer chose it. */
export function estimateBugs(items: readonly Item[], rounds: readonly Round[]): Statistic<BugEstimate> {
  const weightOf = (isBug: boolean | null) =>
    sum(items.map((item) => (item.isBug === isBug ? item.weight : 0)));
  const [bugs, unanswered] = [weightOf(true), weightOf(null)];
  const total = bugs + unanswered + weightOf(false);
  const { strata, outside, uncovered } = stratify(items, rounds);
  const sample = strata.flatMap((stratum) => stratum.sample);
  const answered = sample.filter(({ isAnswered }) => isAnswered);
  const facts = { audited: answered.length, gaps: sample.length - answered.length, uncovered };
  if (total > 0 && unanswered === 0) {
    const exactly = (value: number) => ({ estimate: value, low: value, high: value });
    const [share, count] = [exactly(bugs / total), exactly(Math.round(bugs))];
    return {
      available: true,
      share,
      count,
      isExact: true,
      ...facts,
      gapsCost: 0,
      answersSaved: 0,
      moreAudits: 0,
    };
  }
  if (answered.length < MIN_AUDITS) return unavailable("audits", answersNeeded(items, rounds));

  const sampled = sum(strata.map(({ weight }) => weight));
  // What experts have answered is certain, whatever the rest turn out to be.
  const possible = (count: number) => clamp(count, bugs, bugs + unanswered);
  const totalIf = (share: number, unknownShare: number) =>
    possible(outside.bugs + sampled * share + outside.unknown * unknownShare);
  const [least, likely, most] = [
    estimateShare(strata, 0),
    estimateShare(strata, "alike"),
    estimateShare(strata, 1),
  ];
  const estimate = totalIf(likely.estimate, likely.estimate);
  const bounds = {
    low: Math.min(estimate, totalIf(least.low, 0)),
    high: Math.max(estimate, totalIf(most.high, 1)),
  };
  const { low, high } = leavingDoubt(bounds, possible);

  const audit = { findings: items.length, audited: sample.length };
  const byChance = {
    low: totalIf(likely.low, likely.low) / total,
    high: totalIf(likely.high, likely.high) / total,
  };
  return {
    available: true,
    share: { estimate: estimate / total, low: low / total, high: high / total },
    count: {
      estimate: Math.round(estimate + ROUNDING),
      low: Math.floor(low + ROUNDING),
      high: Math.ceil(high - ROUNDING),
    },
    isExact: false,
    ...facts,
    gapsCost: Math.max(0, most.high - least.low - (likely.high - likely.low)) * (sampled / total),
    answersSaved: answersSaved(audit, likely.gain),
    moreAudits: auditsToTarget(audit, likely.sampleSize, byChance),
  };
}

type Bounds = Omit<Interval, "estimate">;

/** While a finding is unanswered, the count is in doubt by at least one. */
function leavingDoubt({ low, high }: Bounds, possible: (count: number) => number): Bounds {
  const upper = Math.max(high, possible(low + 1));
  return { low: Math.min(low, possible(upper - 1)), high: upper };
}

/** The fewest answers that give an estimate, if experts take the draws in turn, and last what they passed over. */
function answersNeeded(items: readonly Item[], rounds: readonly Round[]): number {
  const draws = rounds.map((round) => drawAmong(items, round));
  const waiting = draws.flat().filter(({ isAnswered }) => !isAnswered);
  waiting.sort((a, b) => Number(a.isPassedOver) - Number(b.isPassedOver));
  const missing = () => MIN_AUDITS - draws.flatMap(auditSample).filter(({ isAnswered }) => isAnswered).length;
  let needed = 0;
  for (const entry of waiting) {
    if (missing() <= 0) break;
    entry.isAnswered = true;
    needed++;
  }
  const unanswered = items.filter(({ isBug }) => isBug === null).length;
  return Math.max(1, Math.min(unanswered, needed + Math.max(0, missing())));
}

type Audit = { findings: number; audited: number };

/** A plain sample's variance goes with 1/audited - 1/findings. `gain` is how many times smaller this one's is. */
function answersSaved({ findings, audited }: Audit, gain: number): number {
  return Math.round(1 / ((1 / audited - 1 / findings) / gain + 1 / findings) - audited);
}

function auditsToTarget({ findings, audited }: Audit, sampleSize: number, current: Bounds): number {
  const plainSize = (audits: number) => (audits * (findings - 1)) / Math.max(0, findings - audits);
  const efficiency = sampleSize / plainSize(audited);
  // Planning on the interval's middle keeps a small audit that found no bug from promising too much.
  const expected = (current.low + current.high) / 2;
  let audits = audited;
  let interval = current;
  while (interval.high - interval.low > 2 * TARGET_MARGIN) {
    interval = shareInterval(expected, plainSize(++audits) * efficiency);
  }
  return audits - audited;
}
