// Twins are results that say the same of one line and differ only in their other locations, as when each use of an
// unchecked allocation is reported at the allocation.
import { groupBy, sharedGroups, zip } from "@/lib/collections";
import type { Pairing } from "./pairing";
import { keyOf, type Traits } from "./traits";

/** What tells a result from its twins, from the strongest to the weakest. */
const MARKS = ["code", "spacing", "shape"] as const;
type Marks = Record<(typeof MARKS)[number], string | number | null> & { hasTwin: boolean };

type Pass = { by: (result: Traits) => unknown[]; takesAnyNumber?: true };

/** Results with the same values are paired from left to right, if both lines have as many. */
const PASSES: Pass[] = [
  { by: (r) => [r.claim, r.evidence, r.fingerprints?.whole] },
  { by: (r) => [r.claim, r.evidence] },
  { by: (r) => [r.claim, r.evidence, r.column, r.width], takesAnyNumber: true },
  { by: (r) => [r.gist, r.evidence] },
];

/** Pairs the results of one rule on a line with those on the line that it became. */
export function pairOnLine(
  pairing: Pairing,
  olds: Traits[],
  news: Traits[],
  isSure: (old: Traits, next: Traits) => boolean,
): void {
  const [[old], [next]] = [olds, news];
  if (old && next && olds.length + news.length === 2) {
    // A new version of the tool may word its message anew, about the very same columns.
    const saysTheSame = old.gist === next.gist || (old.width > 0 && old.width === next.width);
    pairing.pair(old, next, saysTheSame && isSure(old, next));
    return;
  }

  const marks = new Map([...marksOf(olds), ...marksOf(news)]);
  const free = (results: Traits[]) => results.filter(pairing.isFree).sort((a, b) => a.column - b.column);
  const run = ({ by, takesAnyNumber }: Pass, isStrong: (old: Traits) => boolean) => {
    for (const mark of [...MARKS, null]) {
      const valuesOf = (result: Traits) =>
        mark && marks.get(result)?.[mark] == null
          ? null
          : String([by(result), mark && marks.get(result)?.[mark]]);
      for (const [before, after] of sharedGroups(free(olds), free(news), valuesOf)) {
        if (before.length !== after.length && !takesAnyNumber) continue;
        for (const [a, b] of zip(before, after))
          if (mayBeSame(marks.get(a), marks.get(b), mark !== null))
            pairing.pair(a, b, isStrong(a) && isSure(a, b));
      }
    }
  };
  for (const pass of PASSES) run(pass, () => true);
  // Its flow has changed. That is still the same result, unless only flows told it from its siblings.
  const [saidBefore, saidAfter] = [groupBy(olds, ({ gist }) => gist), groupBy(news, ({ gist }) => gist)];
  run(
    { by: (r) => [r.gist] },
    ({ gist }) => saidBefore.get(gist)?.length === 1 && saidAfter.get(gist)?.length === 1,
  );
}

function* marksOf(results: Traits[]): Generator<[Traits, Marks]> {
  for (const group of groupBy(results, ({ claim }) => claim).values()) {
    const hasTwin = new Set(group.map(({ others }) => others?.shape)).size > 1;
    // Lines that are added before all of the twins' last locations leave the gaps between those as they were.
    const ends = group.map(({ others }) => others?.end ?? 0).sort((a, b) => a - b);
    const [firstEnd = 0] = ends;
    const gaps = hasTwin && keyOf(ends.map((end) => end - firstEnd));
    for (const result of group) {
      const { others } = result;
      const spacing = gaps && others ? keyOf(gaps, others.end - firstEnd, others.columns) : null;
      yield [result, { code: others?.code ?? null, spacing, shape: others?.shape ?? null, hasTwin }];
    }
  }
}

/** A twin is never paired by guess, since its votes may be about its sibling. `shareMark` if the two have one alike. */
function mayBeSame(a: Marks | undefined, b: Marks | undefined, shareMark: boolean): boolean {
  if (!a || !b || !(a.hasTwin || b.hasTwin) || a.shape === null || b.shape === null) return true;
  return a.code !== null && b.code !== null ? a.code === b.code : shareMark;
}
