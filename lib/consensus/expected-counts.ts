import { crowdAccuracy, crowdRate, labelShare, type ReviewerRecord, type SharedModel } from "./model";
import { addAt, at, intAt, row, sum } from "./vectors";
import { type VoteTable, voteCountOf } from "./vote-table";

export const NO_GOLD = -1;

/** The parts of a fit that no round changes. */
export interface Problem {
  table: VoteTable;
  /** For each item, the experts' label or `NO_GOLD`. */
  goldOf: Int32Array;
  /** For each vote, its row in `ExpectedCounts.counts`. */
  rowOf: Int32Array;
  /** One row for each (reviewer, label) pair that occurs, so that a large label set stays affordable. */
  rows: { reviewer: number; label: number }[];
}

/** Votes counted against the current beliefs. Each matrix has one column per true label. */
export interface ExpectedCounts {
  counts: Float64Array;
  seen: Float64Array;
  correct: Float64Array;
  checked: Float64Array;
  /** One row per given label. */
  crowdCounts: Float64Array;
  crowdSeen: Float64Array;
  crowdCorrect: number;
  crowdChecked: number;
  itemsByLabel: Float64Array;
  itemCount: number;
}

export function defineProblem(table: VoteTable, gold: ReadonlyMap<string, string>): Problem {
  const codes = new Map(table.labels.map((label, code) => [label, code]));
  const goldOf = new Int32Array(table.items.length).fill(NO_GOLD);
  table.items.forEach((id, item) => {
    const label = gold.get(id);
    if (label !== undefined) goldOf[item] = codes.get(label) ?? NO_GOLD;
  });

  const rows: Problem["rows"] = [];
  const rowOfPair = new Int32Array(table.reviewers.length * table.labels.length).fill(-1);
  const rowOf = new Int32Array(table.labelOf.length);
  for (let vote = 0; vote < rowOf.length; vote++) {
    const label = intAt(table.labelOf, vote);
    const reviewer = intAt(table.reviewerOf, vote);
    const pair = reviewer * table.labels.length + label;
    if (intAt(rowOfPair, pair) < 0) rowOfPair[pair] = rows.push({ reviewer, label }) - 1;
    rowOf[vote] = intAt(rowOfPair, pair);
  }
  return { table, goldOf, rowOf, rows };
}

/** A lone vote says nothing of its reviewer's skill, unless an expert answered the same item. */
export function isCheckable({ table, goldOf }: Problem, item: number): boolean {
  return voteCountOf(table, item) > (intAt(goldOf, item) === NO_GOLD ? 1 : 0);
}

export function countVotes(problem: Problem, beliefs: Float64Array): ExpectedCounts {
  const { table, rowOf, rows } = problem;
  const size = table.labels.length;
  const counts = new Float64Array(rows.length * size);
  const checked = new Float64Array(table.reviewers.length);
  const itemsByLabel = new Float64Array(size);
  let itemCount = 0;
  for (let item = 0; item < table.items.length; item++) {
    if (!isCheckable(problem, item)) continue;
    itemCount++;
    for (let truth = 0; truth < size; truth++) addAt(itemsByLabel, truth, at(beliefs, item * size + truth));
    const end = intAt(table.firstVote, item + 1);
    for (let vote = intAt(table.firstVote, item); vote < end; vote++) {
      const start = intAt(rowOf, vote) * size;
      addAt(checked, intAt(table.reviewerOf, vote), 1);
      for (let truth = 0; truth < size; truth++)
        addAt(counts, start + truth, at(beliefs, item * size + truth));
    }
  }
  return {
    counts,
    checked,
    crowdChecked: sum(checked),
    itemsByLabel,
    itemCount,
    ...sumRows(problem, counts),
  };
}

function sumRows({ table, rows }: Problem, counts: Float64Array) {
  const size = table.labels.length;
  const seen = new Float64Array(table.reviewers.length * size);
  const correct = new Float64Array(table.reviewers.length);
  const crowdCounts = new Float64Array(size * size);
  const crowdSeen = new Float64Array(size);
  rows.forEach(({ reviewer, label }, index) => {
    addAt(correct, reviewer, at(counts, index * size + label));
    for (let truth = 0; truth < size; truth++) {
      const count = at(counts, index * size + truth);
      addAt(seen, reviewer * size + truth, count);
      addAt(crowdCounts, label * size + truth, count);
      addAt(crowdSeen, truth, count);
    }
  });
  return { seen, correct, crowdCounts, crowdSeen, crowdCorrect: sum(correct) };
}

export function describeCrowd(
  labels: string[],
  expected: ExpectedCounts,
): Pick<SharedModel, "labels" | "prior" | "crowdRates" | "crowdAccuracy"> {
  const size = labels.length;
  return {
    labels,
    prior: Array.from(expected.itemsByLabel, (count) => labelShare(count, expected.itemCount, size)),
    crowdRates: Array.from(expected.crowdSeen, (seen, truth) =>
      labels.map((_, given) =>
        crowdRate(at(expected.crowdCounts, given * size + truth), seen, given === truth, size),
      ),
    ),
    crowdAccuracy: crowdAccuracy(expected.crowdCorrect, expected.crowdChecked),
  };
}

export function describeReviewers({ table, rows }: Problem, expected: ExpectedCounts): ReviewerRecord[] {
  const size = table.labels.length;
  const records = table.reviewers.map(
    (reviewer, index): ReviewerRecord => ({
      reviewer,
      checked: at(expected.checked, index),
      correct: at(expected.correct, index),
      counts: table.labels.map(() => null),
      seen: Array.from(row(expected.seen, index, size)),
    }),
  );
  rows.forEach(({ reviewer, label }, index) => {
    const record = records[reviewer];
    if (record) record.counts[label] = Array.from(row(expected.counts, index, size));
  });
  return records;
}
