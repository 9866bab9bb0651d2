/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function* inBatches<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Batches within both limits, apart from an item that is too heavy alone. It takes items only as it needs them. */
export function* inWeighedBatches<Item>(
  items: Iterable<Item>,
  weightOf: (item: Item) => number,
  most: { items: number; weight: number },
): Generator<Item[]> {
  let batch: Item[] = [];
  let weight = 0;
  for (const item of items) {
    if (batch.length > 0 && (batch.length === most.items || weight + weightOf(item) > most.weight)) {
      yield batch;
      [batch, weight] = [[], 0];
    }
    batch.push(item);
    weight += weightOf(item);
  }
  if (batch.length > 0) yield batch;
}

/** As many pairs as the shorter list has items. */
export const zip = <A, B>(first: readonly A[], second: readonly B[]): [A, B][] =>
  first.slice(0, second.length).map((item, index) => [item, second[index] as B]);

/** The groups that have the same key in both lists. An item whose key is null is in none. */
export function* sharedGroups<Item>(
  first: Iterable<Item>,
  second: Iterable<Item>,
  keyOf: (item: Item) => unknown,
): Generator<[Item[], Item[]]> {
  const others = groupBy(second, keyOf);
  for (const [key, group] of groupBy(first, keyOf)) {
    const other = key === null ? undefined : others.get(key);
    if (other) yield [group, other];
  }
}

/** The items whose key each list has exactly once. */
export const uniquePairs = <Item>(
  first: Iterable<Item>,
  second: Iterable<Item>,
  keyOf: (item: Item) => unknown,
): [Item, Item][] =>
  [...sharedGroups(first, second, keyOf)].flatMap(([a, b]) => (a.length + b.length === 2 ? zip(a, b) : []));
