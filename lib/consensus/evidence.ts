import { type ExpectedCounts, isCheckable, type Problem } from "./expected-counts";
import { crowdAccuracy, crowdRate, labelShare, reviewerAccuracy, reviewerRate } from "./model";
import { addAt, at, intAt } from "./vectors";

/** Rates are multiplied, which is far cheaper than adding logarithms, until the product nears underflow. */
const SMALLEST_PRODUCT = 1e-200;

/**
 * For each item and label, the log-probability of that label together with the item's votes.
 *
 * The item's own share is first taken out of every count, so no vote vouches for itself, and an item's
 * expert answer does not show in its own evidence.
 */
export function weighEvidence(
  problem: Problem,
  expected: ExpectedCounts,
  beliefs: Float64Array,
): Float64Array {
  const { rowOf } = problem;
  const { items, labels, firstVote, reviewerOf, labelOf } = problem.table;
  const { counts, seen, correct, checked, crowdCounts, crowdSeen } = expected;
  const size = labels.length;
  const evidence = new Float64Array(items.length * size);
  // These describe the item in hand: what it added to the counts, and each of its voters' accuracy.
  const ownBelief = new Float64Array(size);
  const ownVotes = new Float64Array(size);
  const accuracies = new Float64Array(checked.length);

  function leaveOut(item: number, start: number, end: number, counted: number): void {
    for (let label = 0; label < size; label++) {
      ownBelief[label] = counted * at(beliefs, item * size + label);
      ownVotes[label] = 0;
    }
    let ownCorrect = 0;
    for (let vote = start; vote < end; vote++) {
      addAt(ownVotes, intAt(labelOf, vote), 1);
      ownCorrect += at(ownBelief, intAt(labelOf, vote));
    }
    const ofCrowd = crowdAccuracy(
      expected.crowdCorrect - ownCorrect,
      expected.crowdChecked - counted * (end - start),
    );
    for (let vote = start; vote < end; vote++) {
      const reviewer = intAt(reviewerOf, vote);
      const right = at(correct, reviewer) - at(ownBelief, intAt(labelOf, vote));
      accuracies[vote - start] = reviewerAccuracy(right, at(checked, reviewer) - counted, ofCrowd);
    }
  }

  function weighVotes(item: number, start: number, end: number, counted: number): void {
    for (let truth = 0; truth < size; truth++) {
      const own = at(ownBelief, truth);
      const othersSeen = at(crowdSeen, truth) - own * (end - start);
      let product = labelShare(at(expected.itemsByLabel, truth) - own, expected.itemCount - counted, size);
      let logarithm = 0;
      for (let vote = start; vote < end; vote++) {
        const given = intAt(labelOf, vote);
        const othersCount = at(crowdCounts, given * size + truth) - own * at(ownVotes, given);
        product *= reviewerRate(
          at(counts, intAt(rowOf, vote) * size + truth) - own,
          at(seen, intAt(reviewerOf, vote) * size + truth) - own,
          truth === given,
          size,
          crowdRate(othersCount, othersSeen, truth === given, size),
          at(accuracies, vote - start),
        );
        if (product < SMALLEST_PRODUCT) {
          logarithm += Math.log(product);
          product = 1;
        }
      }
      evidence[item * size + truth] = logarithm + Math.log(product);
    }
  }

  for (let item = 0; item < items.length; item++) {
    const start = intAt(firstVote, item);
    const end = intAt(firstVote, item + 1);
    const counted = isCheckable(problem, item) ? 1 : 0;
    leaveOut(item, start, end, counted);
    weighVotes(item, start, end, counted);
  }
  return evidence;
}
