// The estimate of published copies that have no rounds. Their tables must reproduce them, so its arithmetic is frozen.
import { type Interval, shareInterval } from "./interval";
import type { Item } from "./rounds";
import { type Statistic, unavailable } from "./statistic";
import { sum } from "./vectors";

type FirstEstimate = { share: Interval; count: Interval; moreAudits: number };

/** The items that have an answer are one plain random draw. */
export function firstEstimate(items: readonly Item[]): Statistic<FirstEstimate> {
  const audit = items.filter(({ isBug }) => isBug !== null).sort((a, b) => (a.id < b.id ? -1 : 1));
  const missing = Math.max(1, Math.min(10, items.length)) - audit.length;
  if (missing > 0) return unavailable("audits", missing);

  const total = Math.round(sum(items.map(({ weight }) => weight)));
  const bugs = sum(audit.map(({ isBug, weight }) => (isBug ? weight : 0)));
  const harmless = sum(audit.map(({ isBug, weight }) => (isBug ? 0 : weight)));
  const seen = bugs / (bugs + harmless);
  const residuals = sum(audit.map(({ isBug, weight }) => ((Number(isBug) - seen) * weight) ** 2));
  const squares = Math.max(
    sum(audit.map(({ weight }) => weight ** 2)),
    residuals > 0 ? residuals / (seen * (1 - seen)) : 0,
  );
  const designEffect = (audit.length * squares) / (bugs + harmless) ** 2;
  const intervalAfter = (audits: number, share: number) => {
    const unseen = audits >= items.length ? 0 : (items.length - audits) / (items.length - 1);
    return shareInterval(share, audits / unseen / designEffect);
  };

  const share = each(intervalAfter(audit.length, seen), (value) =>
    Math.min(Math.max(value, bugs / total), 1 - harmless / total),
  );
  let [audits, planned] = [audit.length, share];
  while (planned.high - planned.low > 0.1) planned = intervalAfter(++audits, (share.low + share.high) / 2);
  return {
    available: true,
    share,
    count: each(share, (value) => Math.round(value * total)),
    moreAudits: audits - audit.length,
  };
}

const each = ({ estimate, low, high }: Interval, change: (value: number) => number): Interval => ({
  estimate: change(estimate),
  low: change(low),
  high: change(high),
});
