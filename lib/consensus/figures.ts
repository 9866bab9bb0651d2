import { groupBy } from "@/lib/collections";
import { krippendorffAlpha } from "./agreement";
import { calibrationBins } from "./calibration-bins";
import type { Fit } from "./fit";
import { type Item, itemOf } from "./rounds";

interface FiguresInput<Estimate> {
  /** Each finding that is measured, with a name that its copies share. */
  loops: ReadonlyMap<string, string>;
  /** The experts' answers on the random sample. */
  audit: ReadonlyMap<string, string>;
  /** Every answer of the experts that the estimates go by. */
  answers: ReadonlyMap<string, string>;
  estimate(items: Item[]): Estimate;
  /** The verdicts given on each of the findings, those of experts included. */
  ballots: Iterable<readonly string[]>;
  fit: Fit;
}

/** The report's statistics. The `consensus` command gets the same ones from a publication's tables. */
export function citableFigures<Estimate>({
  loops,
  audit,
  answers,
  estimate,
  ballots,
  fit,
}: FiguresInput<Estimate>) {
  const ids = [...loops.keys()];
  const copies = groupBy(ids, (id) => loops.get(id));
  const weighed = (weightOf: (id: string) => number) =>
    ids.map((id) => itemOf(id, answers.get(id), weightOf(id)));
  const audited = [...audit].sort(([a], [b]) => (a < b ? -1 : 1));
  const calls = audited.flatMap(([item, answer]) => {
    const crowd = fit.items.get(item)?.crowd;
    return crowd ? [{ confidence: crowd.confidence, correct: crowd.label === answer }] : [];
  });
  return {
    counts: {
      findings: loops.size,
      loops: copies.size,
      audited: audited.length,
      bugs: audited.filter(([, answer]) => answer === "bug").length,
    },
    bugs: estimate(weighed(() => 1)),
    // A loop with ten copies is ten times as likely to be drawn, so each of its findings counts for a tenth.
    buggyLoops: estimate(weighed((id) => 1 / (copies.get(loops.get(id))?.length ?? 1))),
    agreement: krippendorffAlpha(ballots),
    calibration: calibrationBins(calls),
  };
}
