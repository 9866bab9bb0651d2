// Without source, a file's results are all that shows how its lines have moved.
import { groupBy, sharedGroups, uniquePairs, zip } from "@/lib/collections";
import { commonInOrder } from "./map-lines";
import type { Traits } from "./traits";

/** The results that say the same of one line. Spots with one `key` look alike. */
export type Spot = { line: number; key: string; hasCode: boolean; around: number | null; results: Traits[] };
type Pair = [old: Spot, next: Spot];
export type AlignedSpots = { sure: Pair[]; likely: Pair[] };

/** How far a result with nothing else to show may be from where it was expected. */
const NEARBY_LINES = 50;
const MOST_ROUNDS = 6;

const shiftOf = ([old, next]: Pair) => next.line - old.line;

/** `tolerance`: how far a lone result with no code may have moved. */
export function alignSpots(earlier: Traits[], later: Traits[], tolerance = NEARBY_LINES): AlignedSpots {
  const quotes = new Set(earlier.map(({ quote }) => quote));
  const known = {
    code: later.some(({ quote }) => quote !== null && quotes.has(quote)),
    width: [earlier, later].every((results) => results.some(({ width }) => width > 0)),
  };
  const [olds, news] = [spotsOf(earlier, known), spotsOf(later, known)];
  const aligned: AlignedSpots = { sure: [], likely: [] };
  // Code that is found only once, alone or with the lines around it, is followed anywhere in the file.
  const moved = new Map([
    ...uniquePairs(olds, news, ({ key, hasCode }) => (hasCode ? key : null)),
    ...uniquePairs(olds, news, ({ key, around }) => around && `${key} ${around}`),
  ]);
  const isSameCommit = earlier[0]?.commit != null && earlier[0].commit === later[0]?.commit;
  align({ olds, news, above: 0, below: null, round: 0 }, { aligned, moved, tolerance, isSameCommit });
  return { sure: [...moved, ...aligned.sure], likely: aligned.likely };
}

function spotsOf(results: Traits[], known: { code: boolean; width: boolean }): Spot[] {
  const inOrder = results.toSorted((a, b) => a.line - b.line || a.column - b.column || a.gist - b.gist);
  return [...groupBy(inOrder, ({ line, gist }) => `${line} ${gist}`).values()].map((results) => {
    const { line, gist, quote, width, around } = results[0] as Traits;
    const hasCode = known.code && quote !== null;
    return { line, key: `${gist} ${hasCode ? quote : known.width && width}`, hasCode, around, results };
  });
}

/** The spots between two that are paired, which moved by `above` and `below` lines. Null at the end of the file. */
type Stretch = { olds: Spot[]; news: Spot[]; above: number; below: number | null; round: number };
type Context = { aligned: AlignedSpots; moved: Map<Spot, Spot>; tolerance: number; isSameCommit: boolean };

/** Each pair that is found splits the stretch, and what looked alike in the whole may be unique in a part. */
function align(stretch: Stretch, context: Context): void {
  const { olds, news, round } = stretch;
  if (olds.length === 0 || news.length === 0) return;
  const found = round < MOST_ROUNDS ? inOrder(findPairs(stretch, context), stretch) : [];
  if (found.length === 0) {
    for (const pair of guessPairs(stretch)) context.aligned.likely.push(pair);
    return;
  }

  const positions = new Map([...olds.entries(), ...news.entries()].map(([index, spot]) => [spot, index]));
  let [from, to, above] = [0, 0, stretch.above];
  for (const pair of [...found, null]) {
    const [untilOld, untilNew] = pair?.map((spot) => positions.get(spot)) ?? [];
    const below = pair ? shiftOf(pair) : stretch.below;
    const part = { olds: olds.slice(from, untilOld), news: news.slice(to, untilNew), above, below };
    align({ ...part, round: round + 1 }, context);
    if (!pair) return;
    context.aligned.sure.push(pair);
    [from, to, above] = [(untilOld ?? 0) + 1, (untilNew ?? 0) + 1, shiftOf(pair)];
  }
}

/** The most pairs that do not cross. */
function inOrder(pairs: Pair[], { olds, news }: Stretch): Pair[] {
  const partners = new Map(pairs);
  return commonInOrder(olds, news, (spot) => partners.get(spot) ?? spot);
}

/** By the strongest evidence that the stretch has. */
function findPairs(stretch: Stretch, { moved, tolerance, isSameCommit }: Context): Pair[] {
  const { olds, news, above, below, round } = stretch;
  if (olds.length > 1 && olds.length === news.length) {
    const all = zip(olds, news);
    if (all.every((pair) => pair[0].key === pair[1].key && shiftOf(pair) === shiftOf(all[0] as Pair)))
      return all;
  }
  const landmarks = [...(round === 0 ? moved : []), ...neighbouringPairs(stretch)];
  if (landmarks.length > 0) return landmarks;

  const [fromAbove, fromBelow] = [shifted(stretch, above), shifted(stretch, below ?? shiftAtEnd(stretch))];
  // Among evenly spaced look-alikes, nothing shows which one was added or removed.
  const isRivalled = !isSameCommit && (below !== null || fromBelow.length >= Math.max(2, fromAbove.length));
  const candidates = isRivalled ? [...fromAbove, ...fromBelow] : fromAbove;
  const unrivalled = withoutRivals(candidates);
  if (unrivalled.length > 0) return unrivalled;

  const [least, most] = [Math.min(above, below ?? above), Math.max(above, below ?? above)];
  const slack = round === 0 || below === null ? tolerance : 0;
  return uniquePairs(olds, news, ({ key }) => key).filter(
    (pair) => shiftOf(pair) >= least - slack && shiftOf(pair) <= most + slack,
  );
}

/** Two spots in a row that have kept their distance, where no other two look like them. */
function neighbouringPairs({ olds, news }: Stretch): Pair[] {
  const inTwos = (spots: Spot[]) => zip(spots, spots.slice(1));
  return uniquePairs(inTwos(olds), inTwos(news), ([a, b]) => `${a.key} ${b.line - a.line} ${b.key}`).flatMap(
    ([before, after]) => zip(before, after),
  );
}

const shiftAtEnd = ({ olds, news }: Stretch) => (news.at(-1)?.line ?? 0) - (olds.at(-1)?.line ?? 0);

function shifted({ olds, news }: Stretch, shift: number): Pair[] {
  const byPlace = new Map(news.map((spot) => [`${spot.line} ${spot.key}`, spot]));
  return olds.flatMap((old): Pair[] => {
    const next = byPlace.get(`${old.line + shift} ${old.key}`);
    return next ? [[old, next]] : [];
  });
}

function withoutRivals(pairs: Pair[]): Pair[] {
  const [byOld, byNew] = [groupBy(pairs, ([old]) => old), groupBy(pairs, ([, next]) => next)];
  return pairs.filter(
    ([old, next]) =>
      byOld.get(old)?.every((other) => other[1] === next) &&
      byNew.get(next)?.every((other) => other[0] === old),
  );
}

/** Look-alikes that kept their line, or their order. Their votes will not count until they are confirmed. */
function guessPairs(stretch: Stretch): Pair[] {
  const { olds, news, above } = stretch;
  const inSameOrder = [...sharedGroups(olds, news, ({ key }) => key)]
    .flatMap(([before, after]) => (before.length === after.length ? zip(before, after) : []))
    .filter((pair) => Math.abs(shiftOf(pair) - above) <= NEARBY_LINES);
  return [...inSameOrder, ...shifted(stretch, above)];
}
