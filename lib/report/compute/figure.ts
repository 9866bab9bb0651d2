import type { Consensus } from "@/lib/consensus/status";
import { queryString } from "@/lib/fields";
import type { Filters } from "@/lib/finding/filters";
import { isSettledStatus } from "@/lib/finding/status";
import { VERDICTS, type Verdict } from "@/lib/finding/verdict";

/** A number of findings, and the query string that lists them on the findings page or in the API. */
export type Figure = { count: number; filter: string };

export const figure = (count: number, filters: Filters = {}): Figure => ({
  count,
  filter: queryString({ inScope: true, ...filters, results: "all" }),
});

/** In place of the scope, which leaves out fixed findings. */
export const MEASURED: Filters = { inScope: undefined, measured: true };

export const measuredFigure = (count: number, filters: Filters = {}): Figure =>
  figure(count, { ...MEASURED, ...filters });

export const countWhere = <Item>(items: readonly Item[], test: (item: Item) => boolean): number =>
  items.reduce((count, item) => count + Number(test(item)), 0);

export const recordOf = <Key extends string, Value>(keys: readonly Key[], make: (key: Key) => Value) =>
  Object.fromEntries(keys.map((key) => [key, make(key)])) as Record<Key, Value>;

/** The settled ones among `findings`, which are those that pass `filters`. */
export const settledByVerdict = (
  findings: readonly Consensus[],
  filters: Filters = {},
): Record<Verdict, Figure> =>
  recordOf(VERDICTS, (verdict) =>
    figure(
      countWhere(findings, (finding) => finding.verdict === verdict && isSettledStatus(finding.status)),
      { ...filters, status: "settled", verdict },
    ),
  );
