type Placed = { traits: { line: number } };

/** Look-alikes keep their order in the file. Where one side has more, it passes over those that fit worse. */
export function pairInOrder<A extends Placed, B extends Placed>(first: A[], second: B[]): [A, B][] {
  if (first.length > second.length) return pairInOrder(second, first).map(([b, a]) => [a, b]);
  const byLine = (a: Placed, b: Placed) => a.traits.line - b.traits.line;
  const others = second.toSorted(byLine);
  let spare = second.length - first.length;
  let next = 0;
  return first.toSorted(byLine).flatMap((result): [A, B][] => {
    const distance = (index: number) =>
      Math.abs((others[index]?.traits.line ?? Infinity) - result.traits.line);
    for (; spare > 0 && distance(next) > 0 && distance(next + 1) <= distance(next); spare--) next++;
    const other = others[next++];
    return other ? [[result, other]] : [];
  });
}
