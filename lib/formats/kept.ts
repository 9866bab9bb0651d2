// A log's results may not fit in memory, so they are put away in batches as they are read.
import { inBatches } from "@/lib/collections";

/** Puts plain data away, and returns the function that brings it back. */
export type Keep = <Value>(values: Value[]) => () => Value[];

export const inMemory: Keep = (values) => () => values;

const BATCH = 200;

/** The items of a JSON array, which holds either the items themselves or what `Keep` returned for them. */
export function* batchesOf(array: unknown[]): Generator<unknown[]> {
  if (typeof array[0] !== "function") return yield* inBatches(array, BATCH);
  for (const bringBack of array as (() => unknown[])[]) yield* inBatches(bringBack(), BATCH);
}

/** The items of several lists, each of which is asked for anew whenever its turn comes. */
export const chained = <Item>(lists: (() => Iterable<Item>)[]): Iterable<Item> => ({
  *[Symbol.iterator]() {
    for (const list of lists) yield* list();
  },
});
