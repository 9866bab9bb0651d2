// Which file became which, where a path has left the log and another has entered it.
import { groupBy, sharedGroups } from "@/lib/collections";
import { fileNameOf } from "@/lib/finding/place";
import { tokensOf } from "./fingerprints";
import type { Traits } from "./traits";

/** More files than this with one sign in common are told apart by nothing. */
const MOST_ALIKE = 20;

/** How many folders and names two paths share at their ends. */
export function sharedTail(a: string, b: string): number {
  const [first, second] = [a.split("/").reverse(), b.split("/").reverse()];
  const differing = first.findIndex((part, index) => part !== second[index]);
  return differing === -1 ? first.length : differing;
}

export const endsWithPath = (path: string, tail: string): boolean => `/${path}`.endsWith(`/${tail}`);

/** Paths that are the same file seen from another root: they share a longer end than either does with any other. */
export function pairByTail(olds: Iterable<string>, news: Iterable<string>): Map<string, string> {
  const pairs = new Map<string, string>();
  const descend = (before: string[], after: string[], depth: number): void => {
    const partOf = (path: string) => path.split("/").at(-depth) ?? null;
    const taken = new Set<string>();
    for (const [left, right] of sharedGroups(before, after, partOf)) {
      descend(left, right, depth + 1);
      for (const path of left) taken.add(pairs.get(path) ?? "");
    }
    const [[old, otherOld], [next, otherNew]] = [
      before.filter((path) => !pairs.has(path)),
      after.filter((path) => !taken.has(path)),
    ];
    if (depth > 1 && old && next && !otherOld && !otherNew) pairs.set(old, next);
  };
  descend([...olds], [...news], 1);
  return pairs;
}

/** What a result would still show under another path, each with how much it weighs. */
export function signsOf({ gist, line, quote, fingerprints }: Traits): [sign: string, weight: number][] {
  const strong = tokensOf(fingerprints).map((token): [string, number] => [`${gist} ${token}`, 2]);
  if (quote === null) return [...strong, [`${gist} ${line}`, 1]];
  return [...strong, [`${gist} ${quote}`, 1], [`${gist} ${quote} ${line}`, 1]];
}

/** Files that have results in common: a fingerprint, the same code on the same line, or two weaker signs. */
export function pairByResults(olds: Traits[], news: Traits[]): Map<string, string> {
  const signed = (results: Traits[]) =>
    results.flatMap((result) =>
      signsOf(result).map(([sign, weight]) => ({ sign, weight, path: result.path })),
    );
  const weights = new Map<string, number>();
  for (const [before, after] of sharedGroups(signed(olds), signed(news), ({ sign }) => sign)) {
    const [from, to] = [groupBy(before, ({ path }) => path), groupBy(after, ({ path }) => path)];
    if (from.size * to.size > MOST_ALIKE) continue;
    for (const [old, left] of from) {
      for (const [next, right] of to) {
        const key = JSON.stringify([old, next]);
        const weight = (left[0]?.weight ?? 0) * Math.min(left.length, right.length);
        weights.set(key, (weights.get(key) ?? 0) + weight / (from.size * to.size));
      }
    }
  }
  const pairs = new Map<string, string>();
  const taken = new Set<string>();
  for (const [key] of [...weights].filter(([, weight]) => weight >= 2).sort((a, b) => b[1] - a[1])) {
    const [old, next]: [string | null, string | null] = JSON.parse(key);
    if (old === null || next === null || pairs.has(old) || taken.has(next)) continue;
    pairs.set(old, next);
    taken.add(next);
  }
  return pairs;
}

/** Whether a result is found again under another path, by its file's name or by a strong sign. */
export function signsUnderAnyPath(result: Traits): string[] {
  const { path, gist, line, quote, fingerprints } = result;
  return [
    `${gist} ${line} ${fileNameOf(path ?? "")}`,
    ...(path?.includes("/") ? [`${gist} ${path.split("/").slice(-2)}`] : []),
    ...(quote === null ? [] : [`${gist} ${line} ${quote}`]),
    ...tokensOf(fingerprints).map((token) => `${gist} ${token}`),
  ];
}
