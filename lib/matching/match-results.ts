import { groupBy, sharedGroups, uniquePairs, zip } from "@/lib/collections";
import { alignSpots } from "./align-spots";
import { fingerprintsAgree, tokensOf } from "./fingerprints";
import type { Lead } from "./follow-lines";
import { endsWithPath, pairByResults, pairByTail, sharedTail } from "./pair-files";
import { pairOnLine } from "./pair-on-line";
import { type Match, Pairing } from "./pairing";
import { codeConflicts, pairBlocks, surroundingsConflict, type Traits } from "./traits";

export type Evidence = {
  /** For each earlier result whose file could be compared with the new source. */
  leads?: Map<Traits, Lead>;
  /** False for a file that the run passed over, whose results have therefore not moved to another. */
  covers?: (path: string | null) => boolean;
  /** The earlier results are from various times, so being near one another shows nothing. */
  isHistory?: boolean;
};

/** How far an edited result can be from where it was, with no source to show the edit. */
const NEARBY_LINES = 20;

/** Pairs the results of a run with earlier ones, one to one. The map leads from later to earlier. */
export function matchResults<Earlier extends Traits, Later extends Traits>(
  earlier: Earlier[],
  later: Later[],
  { leads = new Map(), covers = () => true, isHistory = false }: Evidence = {},
): Map<Later, Match<Earlier>> {
  const pairing = new Pairing();
  const byPath = groupBy<Traits, string | null>(later, ({ path }) => path);
  const followed = (kind: Lead["kind"]) =>
    groupBy<Traits, string | null>(
      earlier.filter((old) => leads.get(old)?.kind === kind && pairing.isFree(old)),
      (old) => leads.get(old)?.path ?? null,
    );
  const followLines = (kind: "same" | "doubtful") => {
    const placeOf = (result: Traits) => `${leads.get(result)?.lines[0] ?? result.line} ${result.rule}`;
    for (const [path, olds] of followed(kind))
      for (const [before, after] of sharedGroups(olds, byPath.get(path) ?? [], placeOf))
        pairOnLine(pairing, before, after, () => kind === "same");
  };

  followLines("same");
  const unfollowed = earlier.filter((old) => !leads.has(old));
  const files = pairFiles(unfollowed, byPath, covers);
  const guesses = files.flatMap((file) => matchWithoutSource(pairing, file, isHistory));
  const followBlocks = (olds: Traits[], isSure: boolean) => {
    for (const [old, next] of pairBlocks(olds.filter(pairing.isFree), later.filter(pairing.isFree)))
      pairing.pair(old, next, isSure);
  };
  const movable = unfollowed.filter(({ path }) => covers(path));
  followBlocks(movable, true);

  // From here on, no match is sure.
  followLines("doubtful");
  // A snippet may not reach the start of its function, so it cannot overrule a comparison of whole files.
  followBlocks([...followed("doubtful").values(), ...followed("edited").values()].flat(), false);
  for (const [before, after] of guesses) pairOnLine(pairing, before, after, () => false);
  for (const [path, olds] of followed("edited")) {
    const news = byPath.get(path) ?? [];
    pairEdited(pairing, olds, news, (old) => leads.get(old)?.lines ?? []);
    // A tool that fingerprints the flagged line alone would take a look-alike for it.
    pairByFingerprint(pairing, olds, news, codeConflicts, false);
  }
  for (const { olds, news } of files) {
    pairByFingerprint(pairing, olds, news, () => true, false);
    const [before, after] = [olds.filter(pairing.isFree), news.filter(pairing.isFree)];
    for (const [old, next] of uniquePairs(before, after, ({ gist }) => gist))
      if (mayBeEdit(old, next)) pairing.pair(old, next, false);
  }
  return pairing.matches as Map<Later, Match<Earlier>>;
}

/** One that differs only in its other locations is a twin, and no edit. */
const mayBeEdit = (old: Traits, next: Traits): boolean =>
  Math.abs(old.line - next.line) <= NEARBY_LINES && (!old.others || !next.others || codeConflicts(old, next));

/** `isCertain`: the two paths name one file beyond doubt. */
type File = { olds: Traits[]; news: Traits[]; isCertain: boolean };

function pairFiles(
  earlier: Traits[],
  later: Map<string | null, Traits[]>,
  covers: (path: string) => boolean,
): File[] {
  if (earlier.length === 0) return [];
  const olds = groupBy(earlier, ({ path }) => path);
  const onlyIn = (own: typeof olds, other: typeof olds) =>
    [...own.keys()].filter((path): path is string => path !== null && !other.has(path));
  const [left, entered] = [onlyIn(olds, later), onlyIn(later, olds)];
  const rerooted = pairByTail(left, entered);
  const taken = new Set(rerooted.values());
  const renamed = pairByResults(
    left.filter((path) => !rerooted.has(path) && covers(path)).flatMap((path) => olds.get(path) ?? []),
    entered.filter((path) => !taken.has(path)).flatMap((path) => later.get(path) ?? []),
  );
  return [...olds].flatMap(([path, results]) => {
    const next = path === null ? null : (rerooted.get(path) ?? renamed.get(path) ?? path);
    const isCertain =
      path === null ||
      next === null ||
      sharedTail(path, next) > 1 ||
      endsWithPath(path, next) ||
      endsWithPath(next, path);
    // Where the run looked at only some files, a namesake in another folder is another file.
    const news = isCertain || covers(path) ? later.get(next) : undefined;
    return news ? { olds: results, news, isCertain } : [];
  });
}

/** Makes the sure pairs, and returns the lines that may be each other's. */
function matchWithoutSource(pairing: Pairing, { olds, news, isCertain }: File, isHistory: boolean) {
  const fits = (old: Traits, next: Traits) => !codeConflicts(old, next) && !surroundingsConflict(old, next);
  pairByFingerprint(pairing, olds, news, fits, true);
  // Code outranks a fingerprint, which some tools derive from the order of results.
  const isSure = (old: Traits, next: Traits) =>
    fits(old, next) &&
    ((old.code !== null && next.code !== null) ||
      fingerprintsAgree(old.fingerprints, next.fingerprints) !== false);
  const { sure, likely } = alignSpots(olds, news, isCertain && !isHistory ? undefined : 0);
  for (const [old, next] of sure) pairOnLine(pairing, old.results, next.results, isSure);
  return likely.map(([old, next]) => [old.results, next.results] as const);
}

function pairByFingerprint(
  pairing: Pairing,
  olds: Traits[],
  news: Traits[],
  accepts: (old: Traits, next: Traits) => boolean,
  isSure: boolean,
): void {
  const tokens = (results: Traits[]) =>
    results.flatMap((result) => tokensOf(result.fingerprints).map((token) => ({ result, token })));
  const shared = uniquePairs(tokens(olds), tokens(news), ({ result, token }) => `${result.rule} ${token}`);
  // Results that agree in every fingerprint go first.
  const isWhole = ([{ result, token }]: (typeof shared)[number]) =>
    Number(token === result.fingerprints?.whole);
  for (const [{ result: old }, { result: next }] of shared.sort((a, b) => isWhole(b) - isWhole(a)))
    if (fingerprintsAgree(old.fingerprints, next.fingerprints) && accepts(old, next))
      pairing.pair(old, next, isSure);
}

/** Results on lines that were rewritten, with those on the lines that replaced them. */
function pairEdited(
  pairing: Pairing,
  olds: Traits[],
  news: Traits[],
  replacing: (old: Traits) => number[],
): void {
  const byLine = groupBy(news, ({ line }) => line);
  const inOrder = (results: Traits[]) =>
    results.filter(pairing.isFree).sort((a, b) => a.line - b.line || a.column - b.column);
  for (const edited of groupBy(olds, (old) => String(replacing(old))).values()) {
    const written = replacing(edited[0] as Traits).flatMap((line) => byLine.get(line) ?? []);
    for (const by of ["gist", "rule"] as const) {
      for (const [before, after] of sharedGroups(
        inOrder(edited),
        inOrder(written),
        (result) => result[by] ?? "",
      ))
        if (before.length === after.length)
          for (const [old, next] of zip(before, after)) pairing.pair(old, next, false);
    }
  }
}
