import type { Fit } from "./fit";
import { sum } from "./vectors";

/** A frame in which an item with no prediction gets the mean of the others, which says nothing about it. */
export function frameOf(ids: readonly string[], predictionOf: (id: string) => number | undefined) {
  const given = ids.flatMap((id) => predictionOf(id) ?? []);
  const mean = given.length > 0 ? sum(given) / given.length : 0;
  return new Map(ids.map((id) => [id, predictionOf(id) ?? mean]));
}

/** The fit must not have seen the audit's answers. */
export const crowdFrame = (ids: readonly string[], fit: Fit, label: string) =>
  frameOf(ids, (id) => fit.items.get(id)?.probabilities[label]);
