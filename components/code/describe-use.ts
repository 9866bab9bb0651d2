import { groupBy } from "@/lib/collections";
import type { Use } from "@/lib/finding/marks";

export const describeUse = ({ kind, leavesLoop }: Use): string =>
  `${kind}${leavesLoop ? ", then leaves" : ""}`;

/** Only these can make the variable outlive its iteration. */
export const mayEscape = ({ kind }: Use): boolean =>
  kind === "kept" || kind === "passed" || kind === "captured";

/** Each line in a word or two. Where the variable may escape, plain reads on that line go unsaid. */
export function usesByLine(uses: Use[]) {
  return [...groupBy(uses, (use) => use.line)].map(([line, onLine]) => {
    const escapes = onLine.filter(mayEscape);
    return {
      line,
      mayEscape: escapes.length > 0,
      words: [...new Set((escapes.length > 0 ? escapes : onLine).map(describeUse))].join(", "),
      notes: [
        ...new Set(onLine.map((use) => use.note + (use.leavesLoop ? ", and the loop is then left" : ""))),
      ].join("; "),
    };
  });
}
