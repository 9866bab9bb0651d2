import { type Fit, fitConsensus } from "@/lib/consensus/fit";
import { isSettled, needsVote, votePriority } from "@/lib/consensus/queue";
import { type Score, scoreItem } from "@/lib/consensus/score";
import type { Vote } from "@/lib/consensus/vote-table";
import { type CrowdSet, groupByItem } from "./crowd-sets";
import { accuracyOf, checkCalls, mean } from "./measure";

interface Outcome {
  votes: number;
  accuracy: number;
}

const FIXED_VOTES = 5;
/** The model is fitted again each time the votes have grown by this share. */
const GROWTH_PER_FIT = 0.1;
/** Each fit reopens a few items. The replay ends when that is fewer than this share of them. */
const NEGLIGIBLE_QUEUE = 0.001;

/** The plan to beat: every item gets its first five votes. */
function replayFixed(set: CrowdSet): Outcome {
  const votes = [...groupByItem(set.votes).values()].flatMap((group) => group.slice(0, FIXED_VOTES));
  return outcomeOf(set, fitConsensus({ votes, gold: set.gold }), votes.length);
}

/**
 * Hands out a set's recorded votes as the queue would ask for them, until items want no more of the votes
 * that the set has. Gold items come first, and get the same five votes as in the fixed plan.
 */
function replayQueue(set: CrowdSet, threshold: number): Outcome & { settled: number } {
  const labels = [...new Set(set.votes.map((vote) => vote.label))].sort();
  const groups = [...groupByItem(set.votes)];
  const cast = groups.flatMap(([id, recorded]) => (set.gold.has(id) ? recorded.slice(0, FIXED_VOTES) : []));
  const items = groups
    .filter(([id]) => !set.gold.has(id))
    .map(([id, recorded]) => ({ id, recorded, used: 0 }));
  type Item = (typeof items)[number];
  const progress = (item: Item, { confidence, probabilities }: Score) => ({
    confidence,
    probabilities,
    voteCount: item.used,
    threshold,
  });
  const wantsVote = (item: Item, score: Score) =>
    item.used < item.recorded.length && needsVote(progress(item, score));

  for (;;) {
    const fit = fitConsensus({ votes: cast, labels, gold: set.gold });
    const unopened = scoreItem(fit.model.shared, []);
    const scored = items.map((item) => ({ item, score: fit.items.get(item.id) ?? unopened }));
    const queue = scored
      .filter(({ item, score }) => wantsVote(item, score))
      .map(({ item, score }) => ({ item, priority: votePriority(progress(item, score)) }))
      .sort((a, b) => b.priority - a.priority);
    if (queue.length <= NEGLIGIBLE_QUEUE * items.length) {
      const settled = mean(scored.map(({ item, score }) => Number(isSettled(progress(item, score)))));
      return { ...outcomeOf(set, fit, cast.length), settled };
    }

    const scoreOf = scorerFor(fit);
    const nextFit = cast.length * (1 + GROWTH_PER_FIT);
    for (const { item } of queue) {
      do {
        cast.push(...item.recorded.slice(item.used, ++item.used));
      } while (wantsVote(item, scoreOf(item.recorded.slice(0, item.used))));
      if (cast.length >= nextFit) break;
    }
  }
}

function scorerFor({ model }: Fit): (votes: Vote[]) => Score {
  const records = new Map(model.reviewers.map((record) => [record.reviewer, record]));
  return (votes) =>
    scoreItem(
      model.shared,
      votes.map(({ label, reviewer }) => ({ label, reviewer: records.get(reviewer) ?? null })),
    );
}

function outcomeOf(set: CrowdSet, fit: Fit, votes: number): Outcome {
  return { votes, accuracy: accuracyOf(checkCalls(fit.items, set.truth, set.gold)) };
}

/** The queue against the fixed plan, set by set. */
export function compareReplays(sets: readonly CrowdSet[], threshold: number) {
  return sets.map((set) => {
    const fixed = replayFixed(set);
    const queue = replayQueue(set, threshold);
    return { name: set.name, fixed, queue, saving: 1 - queue.votes / fixed.votes };
  });
}
