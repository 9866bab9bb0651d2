import type { Interval } from "@/lib/consensus/interval";

/** Only none reads 0, and only all reads 100. */
function wholePercent(share: number): string {
  const rounded = Math.round(share * 100);
  if (rounded === 0 && share > 1e-9) return "<1";
  return rounded === 100 && share < 1 - 1e-9 ? ">99" : String(rounded);
}

export const formatShare = (share: number): string => `${wholePercent(share)}%`;

/** Rounded outwards, so that it never claims more than the interval does. */
export const formatRange = ({ low, high }: Interval): string =>
  `${Math.floor(low * 100 + 1e-9)}–${Math.ceil(high * 100 - 1e-9)}%`;

export const formatDate = (date: Date): string =>
  date.toLocaleDateString("en-GB", { day: "numeric", month: "long", year: "numeric", timeZone: "UTC" });
