import { expect, it } from "vitest";
import { loadCrowdSets } from "@/bench/consensus/crowd-sets";
import { accuracyOf, checkCalls, mean } from "@/bench/consensus/measure";
import { compareReplays } from "@/bench/consensus/replay";
import { measureEstimates } from "@/bench/estimates/crowd-sets";
import { fitConsensus } from "./fit";

const sets = loadCrowdSets();
const withGold = sets.map(({ votes, truth, gold }) =>
  checkCalls(fitConsensus({ votes, gold }).items, truth, gold),
);

it("averages at least 81.0% right without gold", () => {
  const calls = sets.map(({ votes, truth }) => checkCalls(fitConsensus({ votes }).items, truth));
  expect(calls).toHaveLength(14);
  expect(mean(calls.map(accuracyOf))).toBeGreaterThanOrEqual(0.81);
});

it("averages at least 82.8% right with 10% gold", () => {
  expect(mean(withGold.map(accuracyOf))).toBeGreaterThanOrEqual(0.828);
});

it("is right on at least 95% of its calls at confidence 0.95, and makes many", () => {
  const calls = withGold.flat();
  const confident = calls.filter(({ confidence }) => confidence >= 0.95);
  expect(accuracyOf(confident)).toBeGreaterThanOrEqual(0.95);
  expect(confident.length / calls.length).toBeGreaterThan(0.3);
});

it("saves a fifth of the votes at threshold 0.75, for accuracy within half a point", {
  timeout: 300_000,
}, () => {
  const replays = compareReplays(sets, 0.75);
  expect(mean(replays.map(({ saving }) => saving))).toBeGreaterThanOrEqual(0.2);
  expect(mean(replays.map(({ fixed, queue }) => fixed.accuracy - queue.accuracy))).toBeLessThanOrEqual(0.005);
});

it("narrows the interval of 100 audits to three quarters, and still covers the truth", {
  timeout: 300_000,
}, () => {
  const results = measureEstimates(sets, { audits: 100, draws: 500 });
  const coverages = results.map(({ coverage }) => coverage);
  expect(mean(results.map(({ width }) => width))).toBeLessThanOrEqual(0.75);
  expect(mean(coverages)).toBeGreaterThanOrEqual(0.94);
  expect(Math.min(...coverages)).toBeGreaterThanOrEqual(0.92);
});
