import { groupBy } from "@/lib/collections";
import { krippendorffAlpha } from "./agreement";
import { estimateBuggyLoops, estimateBugs } from "./bug-estimate";
import { calibrationBins } from "./calibration-bins";
import type { Fit } from "./fit";

interface FiguresInput {
  /** Each finding in scope, with a name that its copies share. */
  loops: ReadonlyMap<string, string>;
  /** The experts' answers on the random sample. */
  audit: ReadonlyMap<string, string>;
  /** The verdicts given on each finding in scope, those of experts included. */
  ballots: Iterable<readonly string[]>;
  fit: Fit;
}

/** The report's statistics. The `consensus` command gets the same ones from a publication's tables. */
export function citableFigures({ loops, audit, ballots, fit }: FiguresInput) {
  const copies = groupBy(loops.keys(), (item) => loops.get(item));
  const audited = [...audit].sort(([a], [b]) => (a < b ? -1 : 1));
  const sample = audited.map(([item, answer]) => ({
    isBug: answer === "bug",
    copies: copies.get(loops.get(item))?.length ?? 1,
  }));
  const calls = audited.flatMap(([item, answer]) => {
    const crowd = fit.items.get(item)?.crowd;
    return crowd ? [{ confidence: crowd.confidence, correct: crowd.label === answer }] : [];
  });
  const counts = {
    findings: loops.size,
    loops: copies.size,
    audited: sample.length,
    bugs: sample.filter(({ isBug }) => isBug).length,
  };
  return {
    counts,
    bugs: estimateBugs(counts),
    buggyLoops: estimateBuggyLoops({ ...counts, audit: sample }),
    agreement: krippendorffAlpha(ballots),
    calibration: calibrationBins(calls),
  };
}
