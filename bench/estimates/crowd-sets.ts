import type { CrowdSet } from "@/bench/consensus/crowd-sets";
import { mean } from "@/bench/consensus/measure";
import { estimateBugs } from "@/lib/consensus/bug-estimate";
import { fitConsensus } from "@/lib/consensus/fit";
import { crowdFrame } from "@/lib/consensus/predictions";
import { itemOf, type Round, singleRound } from "@/lib/consensus/rounds";
import { type Random, sample, seededRandom } from "@/lib/consensus/simulation";

type Frame = Round["frame"];

const remade = (frame: Frame, predict: (prediction: number) => number): Frame =>
  new Map([...frame].map(([id, prediction]) => [id, predict(prediction)]));

export const CROWDS = {
  real: (frame: Frame) => frame,
  useless: (frame: Frame, random: Random) => remade(frame, random),
  hostile: (frame: Frame) => remade(frame, (prediction) => 1 - prediction),
};

type Trial = { audits: number; draws: number; crowd?: keyof typeof CROWDS };

/**
 * Estimates the label whose share is nearest a quarter, among the items with a known truth. `width` is against the same
 * draws with no predictions. A set that the audit would almost use up is left out.
 */
export const measureEstimates = (sets: readonly CrowdSet[], trial: Trial) =>
  sets.filter(({ truth }) => truth.size >= 2 * trial.audits).map((set) => measureSet(set, trial));

function measureSet({ name, votes, truth }: CrowdSet, { audits, draws, crowd = "real" }: Trial) {
  const random = seededRandom(audits);
  const ids = [...truth.keys()];
  const shareOf = (label: string) => ids.filter((id) => truth.get(id) === label).length / ids.length;
  const [label = ""] = [...new Set(truth.values())].sort(
    (a, b) => Math.abs(shareOf(a) - 0.25) - Math.abs(shareOf(b) - 0.25),
  );
  const share = shareOf(label);
  const predicted = CROWDS[crowd](crowdFrame(ids, fitConsensus({ votes }), label), random);
  const plain = remade(predicted, () => 0);
  const results = Array.from({ length: draws }, () => {
    const drawn = new Set(sample(ids, audits, random));
    const items = ids.map((id) => itemOf(id, drawn.has(id) ? truth.get(id) : undefined, 1, label));
    const intervalWith = (frame: Frame) => {
      const estimate = estimateBugs(items, [singleRound(frame, drawn)]);
      if (!estimate.available) throw new Error(`${audits} audits give no estimate.`);
      return estimate.share;
    };
    const [{ low, high }, without] = [intervalWith(predicted), intervalWith(plain)];
    return { covers: low <= share && share <= high, width: (high - low) / (without.high - without.low) };
  });
  return {
    name,
    coverage: mean(results.map(({ covers }) => Number(covers))),
    width: mean(results.map(({ width }) => width)),
    widest: Math.max(...results.map(({ width }) => width)),
  };
}
