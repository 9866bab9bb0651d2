import { setImmediate } from "node:timers/promises";
import type { Lead } from "@/lib/matching/follow-lines";
import { matchResults } from "@/lib/matching/match-results";
import type { Match } from "@/lib/matching/pairing";
import type { Traits } from "@/lib/matching/traits";
import { followCode, type NewCode } from "./follow-code";
import type { Earlier } from "./load-traits";
import type { Storing } from "./store-results";

export type RunMatches = {
  /** By the later result. */
  matches: Map<Traits, Match<Earlier>>;
  /** The findings that the run is compared with, and closes if it leaves them out. */
  baseline: Earlier[];
  leads: Map<Traits, Lead>;
  /** The ids of findings that the run has in another form, under another id. */
  replaced: Set<string>;
};

/**
 * A result is first looked for among its branch's open findings. Failing a sure match, it may be one of the default
 * branch, one of another branch, or one that was closed.
 */
export async function matchRun(
  code: NewCode,
  { branch, startsBranch }: Storing,
  earlier: Earlier[],
  later: Traits[],
): Promise<RunMatches> {
  const { gap, covers = () => true } = code.run;
  const open = earlier.filter(({ isReported }) => isReported);
  const own = open.filter((old) => old.branch === branch);
  const sighted = new Set(earlier.filter(({ shownBy }) => shownBy !== "row").map(({ id }) => id));
  const onDefault = branch === null ? [] : open.filter((old) => old.branch === null);
  const inherited = startsBranch ? onDefault.filter(({ id }) => !sighted.has(id)) : [];
  const found: RunMatches = {
    matches: new Map(),
    baseline: [...own, ...inherited],
    leads: new Map(),
    replaced: new Set(),
  };
  const { matches, replaced } = found;
  const taken = new Set<string>();

  async function match(olds: Earlier[], { isBaseline = false, isHistory = false }) {
    const news = later.filter((result) => !matches.get(result)?.isSure);
    const rules = new Set(news.map(({ rule }) => rule));
    const free = olds.filter(({ id, rule }) => !taken.has(id) && (isBaseline || rules.has(rule)));
    if (free.length === 0) return;
    const leads = await followCode(code, free, later);
    if (isBaseline) for (const [old, lead] of leads) found.leads.set(old, lead);
    const evidence = { leads, covers: (path: string | null) => !gap && covers(path), isHistory };
    for (const [result, { earlier: old, isSure }] of matchResults(free, news, evidence)) {
      const guess = matches.get(result)?.earlier;
      if (isSure && old.shownBy !== "outdated" && !taken.has(old.id)) {
        // A finding that the run can bring up to date gives way only to one with votes on this very code.
        if (guess?.shownBy === "row" && guess.branch === branch && !old.isJudged) continue;
        if (guess) replaced.add(guess.id);
        matches.set(result, { earlier: old, isSure });
        taken.add(old.id);
      } else if (isBaseline && !guess) matches.set(result, { earlier: old, isSure: false });
    }
    await setImmediate();
  }

  await match(own, { isBaseline: true });
  await match(inherited, { isBaseline: true });
  await match(startsBranch ? onDefault.filter(({ id }) => sighted.has(id)) : onDefault, {});
  const elsewhere = open.filter((old) => old.branch !== null && old.branch !== branch);
  const closed = earlier.filter(({ isReported }) => !isReported);
  for (const olds of [elsewhere, closed]) await match(olds.toSorted(likeliestFirst), { isHistory: true });
  return found;
}

const likeliestFirst = (a: Earlier, b: Earlier) => Number(b.isJudged) - Number(a.isJudged);
