// What the audit's rounds say about some findings. docs/estimates.md has the method.
import { auditSample, type Drawn } from "./audit-sample";
import { sum } from "./vectors";

/** One random draw. */
export interface Round {
  /** The items that could have been drawn, each with a chance of being a bug that does not depend on the draw. */
  frame: ReadonlyMap<string, number>;
  /** The other items that it is about. They were answered or drawn before it. */
  setAside: ReadonlySet<string>;
  /** By item. Places count from 1. */
  draw: ReadonlyMap<string, { place: number; isPassedOver: boolean }>;
}

export interface Item {
  id: string;
  /** The experts' answer, if there is one. */
  isBug: boolean | null;
  /** How much of the counted unit it is: 1 for a finding, and less for one of several copies. */
  weight: number;
}

export const itemOf = (id: string, answer: string | undefined, weight = 1, label = "bug"): Item => ({
  id,
  isBug: answer === undefined ? null : answer === label,
  weight,
});

type Sampled = Drawn & Omit<Item, "id"> & { prediction: number };

/** The items of one round's frame, for as much of their weight as that round speaks for. */
export interface Stratum {
  size: number;
  weight: number;
  meanPrediction: number;
  sample: Sampled[];
}

/** A draw with nothing set aside or passed over. */
export const singleRound = (frame: Round["frame"], drawn: Iterable<string>): Round => ({
  frame,
  setAside: new Set(),
  draw: new Map(Array.from(drawn, (id, index) => [id, { place: index + 1, isPassedOver: false }])),
});

/** Those of `items` that a round drew, in the order of its draw. */
export function drawAmong(items: readonly Item[], { draw }: Round) {
  const drawn = items.flatMap((item) => {
    const entry = draw.get(item.id);
    return entry ? [{ ...entry, item, isAnswered: item.isBug !== null }] : [];
  });
  return drawn.sort((a, b) => a.place - b.place);
}

/**
 * Shares each item's weight among the rounds that are about it, by how densely each has sampled. What no sample stands
 * for is a known bug, known to be harmless, or unknown.
 */
export function stratify(items: readonly Item[], rounds: readonly Round[]) {
  const sampled = rounds.flatMap((round) => {
    const sample = auditSample(drawAmong(items, round));
    if (sample.length === 0) return [];
    const size = items.reduce((count, { id }) => count + Number(round.frame.has(id)), 0);
    // The inverse of its variance, kept finite for a round that drew everything.
    const strength = sample.length / (size - sample.length + 0.5);
    return [{ round, sample, size, strength, weight: 0, predicted: 0 }];
  });
  const roundsAbout = ({ id }: Item) =>
    sampled.filter(({ round }) => round.frame.has(id) || round.setAside.has(id));
  const weightPerStrength = (item: Item, about = roundsAbout(item)) =>
    item.weight / sum(about.map(({ strength }) => strength));

  const outside = { bugs: 0, unknown: 0 };
  const leaveOutside = ({ isBug }: Item, weight: number) => {
    if (isBug === null) outside.unknown += weight;
    else if (isBug) outside.bugs += weight;
  };
  const inSample = new Set(sampled.flatMap(({ sample }) => sample.map(({ item }) => item.id)));
  let uncovered = 0;
  for (const item of items) {
    const about = roundsAbout(item);
    if (about.length === 0) leaveOutside(item, item.weight);
    const isLeftOutside = about.length === 0 || about.some(({ round }) => round.setAside.has(item.id));
    if (item.isBug === null && isLeftOutside && !inSample.has(item.id)) uncovered++;
    const unit = weightPerStrength(item, about);
    for (const part of about) {
      const prediction = part.round.frame.get(item.id);
      if (prediction === undefined) leaveOutside(item, unit * part.strength);
      else {
        part.weight += unit * part.strength;
        part.predicted += unit * part.strength * prediction;
      }
    }
  }

  const strata = sampled.map(
    ({ round, sample, size, strength, weight, predicted }): Stratum => ({
      size,
      weight,
      meanPrediction: predicted / weight,
      sample: sample.map(({ item, isAnswered, isPassedOver }) => ({
        isAnswered,
        isPassedOver,
        isBug: item.isBug,
        weight: weightPerStrength(item) * strength,
        prediction: round.frame.get(item.id) ?? 0,
      })),
    }),
  );
  return { strata, outside, uncovered };
}
