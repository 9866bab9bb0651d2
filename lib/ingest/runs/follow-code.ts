// What became of the flagged lines of earlier findings, between their stored source and a run's.
import { isCodeFile } from "@/lib/code/code-files";
import { groupBy, inBatches, uniquePairs } from "@/lib/collections";
import { samplePaths } from "@/lib/db/source/local-sources";
import { findFileDigests } from "@/lib/db/source/outlines";
import { type Checkout, findSourceFiles, localCheckout } from "@/lib/db/source/source-files";
import { snippetLines } from "@/lib/finding/alert";
import { hasFile, type Run, readFiles } from "@/lib/finding/run";
import { textDigest } from "@/lib/finding/supplied-source";
import { asSourceText } from "@/lib/finding/text";
import { compareFiles, GONE, type Lead, unmoved } from "@/lib/matching/follow-lines";
import { pairByResults, pairByTail } from "@/lib/matching/pair-files";
import { pairBlocks, type Traits } from "@/lib/matching/traits";

const FILES_AT_ONCE = 20;
const DIGESTS_AT_ONCE = 2_000;
const SAMPLED_PATHS = 200;
/** The share of its lines that a file keeps under another name: with another sign that it is the same, and with none. */
const LEAST_LIKENESS = { suspected: 0.3, alone: 0.5 };
const MOST_COMPARISONS = 200;

/** A run, and the digest under which its source is stored. */
export type NewCode = { projectId: number; run: Run; localSource: string | null };

type ByPath = Map<string, Traits[]>;

const inFiles = (results: Traits[]) =>
  groupBy(
    results.filter(({ checkout }) => checkout !== null),
    ({ path }) => path ?? "",
  );

const linesOf = (text: string | null | undefined) => snippetLines(asSourceText(text ?? ""));

/** A finding has no lead if either side lacks its file's text. */
export async function followCode(
  code: NewCode,
  earlier: Traits[],
  later: Traits[],
): Promise<Map<Traits, Lead>> {
  const { projectId, run } = code;
  const leads = new Map<Traits, Lead>();
  if (!run.source && !run.files?.size) return leads;
  const news = inFiles(later);
  for (const [localSource, results] of groupBy(earlier, ({ checkout }) => checkout)) {
    if (localSource === null) continue;
    const [checkout, olds] = [localCheckout(projectId, localSource), inFiles(results)];
    const missing = new Map([...olds].filter(([path]) => !hasFile(run, path)));
    const renamed = await findRenames(code, checkout, missing, news);
    const moves = [...olds.keys()].flatMap((path): [string, string][] => {
      const next = missing.has(path) ? renamed.get(path) : path;
      return next === undefined ? [] : [[path, next]];
    });
    for (const batch of inBatches(moves, FILES_AT_ONCE)) {
      for (const [path, follow] of await followFiles(run, checkout, batch))
        for (const old of olds.get(path) ?? []) leads.set(old, follow(old));
    }
    // An upload holds only the code, and the other files that a result names.
    const deleted = [...missing].filter(([path]) => !renamed.has(path) && isCodeFile(path));
    if (deleted.length > 0 && (await isSameFolder(run, checkout, renamed)))
      for (const old of deleted.flatMap(([, results]) => results)) leads.set(old, GONE);
  }
  await followToOtherFiles(code, leads, later);
  return leads;
}

/** Gives a lost finding a new lead, if another file has its block and a comparison of the two files agrees. */
async function followToOtherFiles({ projectId, run }: NewCode, leads: Map<Traits, Lead>, later: Traits[]) {
  const lost = [...leads.keys()].filter((old) => leads.get(old)?.kind !== "same");
  if (lost.length === 0) return;
  const taken = new Set(
    [...leads.values()].flatMap(({ kind, path, lines }) => (kind === "same" ? `${lines[0]} ${path}` : [])),
  );
  const free = later.filter(({ checkout, line, path }) => checkout !== null && !taken.has(`${line} ${path}`));
  const moved = pairBlocks(lost, free).filter(([old, next]) => next.path !== leads.get(old)?.path);
  const byFiles = groupBy(moved, ([old, next]) => JSON.stringify([old.checkout, old.path, next.path]));
  for (const pairs of byFiles.values()) {
    const [from, to] = pairs[0] as [Traits, Traits];
    const checkout = localCheckout(projectId, from.checkout ?? "");
    for (const [, follow] of await followFiles(run, checkout, [[from.path ?? "", to.path ?? ""]])) {
      for (const [old, next] of pairs) {
        const lead = follow(old);
        if (lead.kind === "same" && lead.lines[0] === next.line) leads.set(old, lead);
      }
    }
  }
}

async function followFiles(run: Run, checkout: Checkout, moves: [from: string, to: string][]) {
  const digests = await digestsOf(checkout, [...new Map(moves).keys()]);
  const texts = await readFiles(run, [...new Map(moves).values()]);
  const readable = moves.filter(([from, to]) => digests.has(from) && texts.has(to));
  const changed = readable.filter(
    ([from, to]) => digests.get(from) !== textDigest(asSourceText(texts.get(to) ?? "")),
  );
  const before = await findSourceFiles(checkout, [...new Map(changed).keys()]);
  return readable.map(([from, to]): [string, (old: Traits) => Lead] => [
    from,
    before.has(from)
      ? compareFiles(linesOf(before.get(from)), linesOf(texts.get(to)), to).follow
      : (old) => unmoved(to, old),
  ]);
}

async function digestsOf(checkout: Checkout, paths: string[]): Promise<Map<string, string | null>> {
  const digests = new Map<string, string | null>();
  for (const batch of inBatches(paths, DIGESTS_AT_ONCE))
    for (const { path, digest } of await findFileDigests(checkout, batch)) digests.set(path, digest);
  return digests;
}

/** A file that is missing from the wrong folder has not been deleted. */
async function isSameFolder(
  { source }: Run,
  checkout: Checkout,
  renamed: Map<string, string>,
): Promise<boolean> {
  const paths = (await samplePaths(checkout, SAMPLED_PATHS)).filter((path) => !renamed.has(path));
  return source !== undefined && paths.filter(source.has).length * 2 >= paths.length;
}

/** For files that the source no longer has, the new files with results that they became. */
async function findRenames(code: NewCode, checkout: Checkout, missing: ByPath, news: ByPath) {
  const renamed = new Map<string, string>();
  if (missing.size === 0 || code.localSource === null) return renamed;
  const had = await digestsOf(checkout, [...missing.keys(), ...news.keys()]);
  const entered = [...news.keys()].filter((path) => !had.has(path));
  const has = await digestsOf(localCheckout(code.projectId, code.localSource), entered);
  const [from, to] = [new Set(missing.keys()), new Set(entered)];
  const rename = (old: string, next: string) => {
    if (from.has(old) && to.delete(next) && from.delete(old)) renamed.set(old, next);
  };
  const renameIfAlike = async (pairs: Iterable<[string, string]>, least: number) => {
    const alike: { pair: [string, string]; likeness: number }[] = [];
    for (const pair of pairs) {
      const [old, next] = pair;
      const [before, after] = [await findSourceFiles(checkout, [old]), await readFiles(code.run, [next])];
      const { likeness } = compareFiles(linesOf(before.get(old)), linesOf(after.get(next)), next);
      if (likeness >= least) alike.push({ pair, likeness });
    }
    for (const { pair } of alike.sort((a, b) => b.likeness - a.likeness)) rename(...pair);
  };
  const resultsIn = (paths: Set<string>, files: ByPath) =>
    [...paths].flatMap((path) => files.get(path) ?? []);

  for (const pair of uniquePairs(from, to, (path) => had.get(path) ?? has.get(path) ?? null)) rename(...pair);
  await renameIfAlike(pairByTail(from, to), LEAST_LIKENESS.suspected);
  await renameIfAlike(pairByResults(resultsIn(from, missing), resultsIn(to, news)), LEAST_LIKENESS.suspected);
  if (from.size * to.size <= MOST_COMPARISONS) {
    const everyPair = [...from].flatMap((old) => [...to].map((next): [string, string] => [old, next]));
    await renameIfAlike(everyPair, LEAST_LIKENESS.alone);
  }
  return renamed;
}
