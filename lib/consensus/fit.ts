import { type AuditedEvidence, calibrate, fitCalibration } from "./calibration";
import { weighEvidence } from "./evidence";
import {
  countVotes,
  defineProblem,
  describeCrowd,
  describeReviewers,
  NO_GOLD,
  type Problem,
} from "./expected-counts";
import type { Calibration, Model } from "./model";
import { type Score, scoreWriter } from "./score";
import { intAt, row, softmax } from "./vectors";
import { tabulateVotes, type Vote, voteCountOf, voteShares } from "./vote-table";

interface FitInput {
  /** Leave out the expert votes that `gold` came from: they would be checked against themselves. */
  votes: Iterable<Vote>;
  /** The possible labels, in the order that breaks ties. Any other that occurs is added. */
  labels?: readonly string[];
  /** Expert answers by item. They show how skilled each reviewer is. */
  gold?: ReadonlyMap<string, string>;
  /** The items of `gold` that were drawn at random, which alone calibrate confidence. Default: all. */
  audit?: ReadonlySet<string>;
  /** The items to give results for. Default: all. */
  wanted?: ReadonlySet<string>;
}

interface ItemResult extends Score {
  /** On a gold item, whose own score is the expert answer: what its votes say without that answer. */
  crowd: Score | null;
}

export interface Fit {
  /** Every wanted item that has a vote that counts, or else a gold answer and a vote that does not. Sorted by id. */
  items: Map<string, ItemResult>;
  model: Model;
  /** How many times a reviewer gave one item different labels. Those votes were left out. */
  contradictions: number;
}

type AuditedItem = AuditedEvidence & { item: number };

/** More rounds let reviewers who share a mistake confirm each other. */
const ROUNDS = 5;
const AUDIT_FOLDS = 5;

/** A leave-one-out, Bayesian variant of the Dawid-Skene model, calibrated on the audit. */
export function fitConsensus({ votes, labels = [], gold = new Map(), audit, wanted }: FitInput): Fit {
  const table = tabulateVotes(votes, [...labels, ...[...new Set(gold.values())].sort()]);
  const size = table.labels.length;
  const problem = defineProblem(table, gold);
  const { expected, evidence } = learnSkills(problem);

  const audited: AuditedItem[] = [];
  table.items.forEach((id, item) => {
    const truth = intAt(problem.goldOf, item);
    const voteCount = voteCountOf(table, item);
    const calibrates = truth !== NO_GOLD && voteCount > 0 && (audit?.has(id) ?? true);
    if (calibrates) audited.push({ item, truth, voteCount, evidence: row(evidence, item, size) });
  });
  const calibration = fitCalibration(audited, size);
  const heldOut = calibrateWithoutEach(audited, calibration);

  const toScore = scoreWriter(table.labels);
  const items = new Map<string, ItemResult>();
  const probabilities = new Float64Array(size);
  table.items.forEach((id, item) => {
    if (wanted && !wanted.has(id)) return;
    if (voteCountOf(table, item) === 0 && intAt(problem.goldOf, item) === NO_GOLD) return;
    calibrate(
      row(evidence, item, size),
      voteCountOf(table, item),
      heldOut.get(item) ?? calibration,
      probabilities,
    );
    items.set(id, resultOf(toScore, probabilities, intAt(problem.goldOf, item)));
  });

  const shared = { ...describeCrowd(table.labels, expected), calibration, audited: audited.length };
  return {
    items,
    model: { shared, reviewers: describeReviewers(problem, expected) },
    contradictions: table.contradictions,
  };
}

function learnSkills(problem: Problem) {
  let beliefs = voteShares(problem.table);
  for (let round = 1; ; round++) {
    holdGold(problem, beliefs);
    const expected = countVotes(problem, beliefs);
    const evidence = weighEvidence(problem, expected, beliefs);
    if (round === ROUNDS) return { expected, evidence };
    beliefs = evidence;
    const size = problem.table.labels.length;
    for (let start = 0; start < beliefs.length; start += size) softmax(beliefs, start, size);
  }
}

function holdGold({ table, goldOf }: Problem, beliefs: Float64Array): void {
  const size = table.labels.length;
  goldOf.forEach((truth, item) => {
    if (truth === NO_GOLD) return;
    beliefs.fill(0, item * size, (item + 1) * size);
    beliefs[item * size + truth] = 1;
  });
}

/** Gives each audited item a calibration that never saw it, so that the audit can also test confidence. */
function calibrateWithoutEach(audited: readonly AuditedItem[], whole: Calibration): Map<number, Calibration> {
  const calibrations = new Map<number, Calibration>();
  for (let fold = 0; fold < AUDIT_FOLDS; fold++) {
    const others = audited.filter((_, index) => index % AUDIT_FOLDS !== fold);
    const calibration = fitCalibration(others, whole.bias.length, whole);
    audited.forEach(({ item }, index) => {
      if (index % AUDIT_FOLDS === fold) calibrations.set(item, calibration);
    });
  }
  return calibrations;
}

function resultOf(
  toScore: (values: Float64Array) => Score,
  fromVotes: Float64Array,
  truth: number,
): ItemResult {
  const crowd = toScore(fromVotes);
  const isGold = truth !== NO_GOLD;
  const { label, confidence, probabilities } = isGold
    ? toScore(fromVotes.map((_, index) => Number(index === truth)))
    : crowd;
  return { label, confidence, probabilities, crowd: isGold ? crowd : null };
}
