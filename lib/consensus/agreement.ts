import { type Statistic, unavailable } from "./statistic";
import { sum } from "./vectors";

interface Agreement {
  /** 1 for perfect agreement, 0 for what chance would give, below 0 for systematic disagreement. */
  alpha: number;
  /** The items with two or more votes, and the votes on them. No others take part. */
  items: number;
  votes: number;
}

/** Krippendorff's alpha for nominal data, from each item's labels. */
export function krippendorffAlpha(labelsByItem: Iterable<readonly string[]>): Statistic<Agreement> {
  const pooled = new Map<string, number>();
  let items = 0;
  let observed = 0;
  for (const labels of labelsByItem) {
    if (labels.length < 2) continue;
    items++;
    observed += disagreement(countInto(new Map(), labels));
    countInto(pooled, labels);
  }
  // On one item alone, alpha is zero whatever its votes are.
  if (items < 2) return unavailable("findings with two votes", 2 - items);

  const expected = disagreement(pooled);
  if (expected === 0) return unavailable("kinds of verdict", 1);
  return { available: true, alpha: 1 - observed / expected, items, votes: sum(pooled.values()) };
}

function countInto(counts: Map<string, number>, labels: readonly string[]): Map<string, number> {
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}

/** Each label's share of the other labels that differ from it, summed. */
function disagreement(counts: ReadonlyMap<string, number>): number {
  const total = sum(counts.values());
  const matchingPairs = sum([...counts.values()].map((count) => count ** 2));
  return (total ** 2 - matchingPairs) / (total - 1);
}
