import type { Vote } from "./vote-table";

/** Returns a number from 0 up to 1. */
export type Random = () => number;

/** A small generator that repeats for a seed: a counter, scrambled by multiplying and shifting. */
export function seededRandom(seed: number): Random {
  let counter = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** Draws `count` of the values without replacement, in random order. */
export function sample<Value>(values: readonly Value[], count: number, random: Random): Value[] {
  return values
    .map((value) => ({ value, key: random() }))
    .sort((a, b) => a.key - b.key)
    .slice(0, count)
    .map(({ value }) => value);
}

/** How a simulated reviewer answers, given the truth. */
export type Behaviour = (truth: string, labels: readonly string[], random: Random) => string;

export function rightWithChance(accuracy: number): Behaviour {
  return (truth, labels, random) => {
    if (random() < accuracy) return truth;
    const wrong = labels.filter((label) => label !== truth);
    return clickAtRandom(truth, wrong, random);
  };
}

export const clickAtRandom: Behaviour = (truth, labels, random) =>
  labels[Math.floor(random() * labels.length)] ?? truth;

export function alwaysSay(label: string): Behaviour {
  return () => label;
}

interface SimulatedReviewer {
  name: string;
  behaviour: Behaviour;
  /** The chance that they vote on any one item. */
  activity: number;
}

export function team(
  prefix: string,
  size: number,
  behaviour: Behaviour,
  activity: number,
): SimulatedReviewer[] {
  return Array.from({ length: size }, (_, index) => ({ name: `${prefix}-${index}`, behaviour, activity }));
}

interface Scenario {
  seed: number;
  items: number;
  /** How common each true label is. The shares add up to 1. */
  shares: Readonly<Record<string, number>>;
  reviewers: readonly SimulatedReviewer[];
}

/** A crowd's votes, with the truth behind them and a random tenth of that truth as gold. */
export function simulateCrowd({ seed, items, shares, reviewers }: Scenario) {
  const random = seededRandom(seed);
  const labels = Object.keys(shares);
  const truth = new Map<string, string>();
  const gold = new Map<string, string>();
  const votes: Vote[] = [];
  for (let index = 0; index < items; index++) {
    const item = `item-${index}`;
    const answer = drawLabel(shares, random);
    truth.set(item, answer);
    if (index % 10 === 0) gold.set(item, answer);
    for (const { name, behaviour, activity } of reviewers) {
      if (random() < activity) votes.push({ item, reviewer: name, label: behaviour(answer, labels, random) });
    }
  }
  return { labels, votes, truth, gold };
}

function drawLabel(shares: Scenario["shares"], random: Random): string {
  let remaining = random();
  let drawn = "";
  for (const [label, share] of Object.entries(shares)) {
    drawn = label;
    remaining -= share;
    if (remaining < 0) break;
  }
  return drawn;
}
