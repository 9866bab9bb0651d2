import { describe, expect, it } from "vitest";
import { type Fit, fitConsensus } from "./fit";
import { initialModel } from "./model";
import { scoreItem } from "./score";
import {
  alwaysSay,
  clickAtRandom,
  rightWithChance,
  sample,
  seededRandom,
  simulateCrowd,
  team,
} from "./simulation";
import type { Vote } from "./vote-table";

const LABELS = ["bug", "mitigated", "desirable"];
const SHARES = { bug: 0.3, mitigated: 0.65, desirable: 0.05 };
const MIXED = [
  ...team("careful", 6, rightWithChance(0.9), 0.4),
  ...team("hasty", 10, rightWithChance(0.5), 0.3),
];
const crowd = simulateCrowd({ seed: 1, items: 2000, shares: SHARES, reviewers: MIXED });

function votesOn(item: string, ...labels: string[]): Vote[] {
  return labels.map((label, index) => ({ item, reviewer: `reviewer-${index}`, label }));
}

function accuracy(fit: Fit, truth: Map<string, string>, minConfidence = 0): number {
  const calls = [...fit.items].filter(([, result]) => !result.crowd && result.confidence >= minConfidence);
  return calls.filter(([item, { label }]) => label === truth.get(item)).length / calls.length;
}

describe("verdicts", () => {
  it("beat counting heads when reviewers differ in skill", () => {
    const shared = initialModel(LABELS);
    const byHeads = [...crowd.truth].filter(([item, truth]) => {
      const votes = crowd.votes.filter((vote) => vote.item === item);
      return (
        scoreItem(
          shared,
          votes.map(({ label }) => ({ label, reviewer: null })),
        ).label === truth
      );
    });
    const fit = fitConsensus({ votes: crowd.votes });
    expect(accuracy(fit, crowd.truth)).toBeGreaterThan(byHeads.length / crowd.truth.size + 0.05);
  });

  it.each([0.75, 0.9, 0.95])("at confidence %d or more are right at least that often", (level) => {
    expect(accuracy(fitConsensus(crowd), crowd.truth, level)).toBeGreaterThanOrEqual(level);
  });

  it("are exactly the same in any order of votes and gold", () => {
    const random = seededRandom(2);
    const votes = sample(crowd.votes, crowd.votes.length, random);
    const gold = new Map(sample([...crowd.gold], crowd.gold.size, random));
    const shuffled = fitConsensus({ votes, gold });
    const original = fitConsensus({ votes: crowd.votes, gold: crowd.gold });
    expect([...shuffled.items]).toEqual([...original.items]);
    expect(shuffled.model).toEqual(original.model);
  });

  it("match scoring one item with the stored model", () => {
    const fit = fitConsensus(crowd);
    const model: Fit["model"] = JSON.parse(JSON.stringify(fit.model));
    expect(model).toEqual(fit.model);
    for (const [item, result] of [...fit.items].filter(([, { crowd }]) => !crowd).slice(0, 300)) {
      const votes = crowd.votes
        .filter((vote) => vote.item === item)
        .map(({ label, reviewer }) => ({
          label,
          reviewer: model.reviewers.find((record) => record.reviewer === reviewer) ?? null,
        }));
      const alone = scoreItem(model.shared, votes).probabilities[result.label] ?? 0;
      expect(Math.abs(alone - result.confidence)).toBeLessThan(0.05);
    }
  });
});

describe("gold", () => {
  it("decides its item, and stays out of what the crowd alone said", () => {
    const votes = votesOn("a", "bug", "bug", "bug");
    const result = fitConsensus({ votes, labels: LABELS, gold: new Map([["a", "mitigated"]]) }).items.get(
      "a",
    );
    const withoutGold = fitConsensus({ votes, labels: LABELS }).items.get("a");
    expect(result).toMatchObject({ label: "mitigated", confidence: 1, crowd: { label: "bug" } });
    expect(result?.crowd?.confidence).toBeCloseTo(withoutGold?.confidence ?? 0, 2);
  });

  it("calibrates only where it was drawn at random", () => {
    const { shared } = fitConsensus({ ...crowd, audit: new Set() }).model;
    expect(shared).toMatchObject({ audited: 0, calibration: initialModel(LABELS).calibration });
    expect(fitConsensus({ ...crowd, audit: new Set(["item-0", "item-1"]) }).model.shared.audited).toBe(1);
  });

  it("lowers the confidence of a crowd that shares its mistakes", () => {
    const reviewers = team("echo", 5, rightWithChance(0.97), 1);
    const { votes, truth } = simulateCrowd({ seed: 3, items: 1200, shares: { a: 0.5, b: 0.5 }, reviewers });
    const opposite = (label: string) => (label === "a" ? "b" : "a");
    const gold = new Map(
      [...truth].slice(0, 400).map(([item, label], n) => [item, n % 4 ? label : opposite(label)]),
    );
    const others = [...fitConsensus({ votes, gold }).items.values()].filter((result) => !result.crowd);
    const meanConfidence = others.reduce((total, { confidence }) => total + confidence, 0) / others.length;
    expect(meanConfidence).toBeCloseTo(0.75, 1);
  });
});

describe.each([
  ["mixed", SHARES],
  ["80% mitigated", { bug: 0.18, mitigated: 0.8, desirable: 0.02 }],
])("weights, with %s findings", (_, shares) => {
  const reviewers = [
    ...team("careful", 8, rightWithChance(0.9), 0.4),
    ...team("clicker", 2, clickAtRandom, 0.8),
    ...team("yes", 2, alwaysSay("mitigated"), 0.8),
    ...team("no", 1, alwaysSay("bug"), 0.8),
  ];
  const { votes, gold } = simulateCrowd({ seed: 4, items: 1500, shares, reviewers });

  it.each([
    ["without", undefined],
    ["with", gold],
  ])("vanish for random clickers and one-verdict voters %s gold", (_, gold) => {
    const { shared, reviewers } = fitConsensus({ votes, gold }).model;
    const weight = (name: string, label: string) => {
      const reviewer = reviewers.find((record) => record.reviewer === name) ?? null;
      return scoreItem(shared, [{ label, reviewer }]).weights[0] ?? Number.NaN;
    };
    expect(weight("careful-0", "bug")).toBeGreaterThan(2);
    expect(weight("careful-0", "mitigated")).toBeGreaterThan(2);
    expect(Math.abs(weight("clicker-0", "bug"))).toBeLessThan(0.25);
    expect(Math.abs(weight("clicker-0", "mitigated"))).toBeLessThan(0.25);
    expect(Math.abs(weight("yes-0", "mitigated"))).toBeLessThan(0.25);
    expect(Math.abs(weight("no-0", "bug"))).toBeLessThan(0.25);
  });
});

describe("a new project", () => {
  const confidenceAfter = (findings: number, voters: number) => {
    const votes = Array.from({ length: findings }, (_, index) =>
      votesOn(`item-${index}`, ...new Array<string>(voters).fill(index % 2 ? "mitigated" : "bug")),
    ).flat();
    return fitConsensus({ votes, labels: LABELS }).items.get("item-0")?.confidence ?? Number.NaN;
  };

  it("does not let its first finding vouch for itself", () => {
    const fresh = { label: "bug", reviewer: null };
    expect(confidenceAfter(1, 2)).toBeCloseTo(scoreItem(initialModel(LABELS), [fresh, fresh]).confidence, 6);
  });

  it("trusts a team more as it keeps agreeing", () => {
    expect(confidenceAfter(2, 2)).toBeLessThan(0.9);
    expect(confidenceAfter(20, 2)).toBeGreaterThan(0.9);
    expect(confidenceAfter(6, 3)).toBeGreaterThan(0.9);
  });

  it("learns nothing from a reviewer whom nobody checks", () => {
    expect(confidenceAfter(50, 1)).toBeCloseTo(confidenceAfter(1, 1), 9);
  });
});

describe("unusual input", () => {
  it("gives the initial model for no votes", () => {
    expect(fitConsensus({ votes: [], labels: LABELS }).model).toEqual({
      shared: initialModel(LABELS),
      reviewers: [],
    });
    expect(fitConsensus({ votes: [] }).items.size).toBe(0);
  });

  it("is certain when there is one label", () => {
    const { items } = fitConsensus({ votes: votesOn("a", "x", "x") });
    expect(items.get("a")).toEqual({ label: "x", confidence: 1, probabilities: { x: 1 }, crowd: null });
  });

  it("handles 200 labels", () => {
    const shares = Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`label-${index}`, 1 / 200]));
    const many = simulateCrowd({
      seed: 5,
      items: 500,
      shares,
      reviewers: team("r", 5, rightWithChance(0.8), 1),
    });
    expect(accuracy(fitConsensus(many), many.truth)).toBeGreaterThan(0.97);
  });

  it("refuses a column of free text as labels", () => {
    const labels = Array.from({ length: 2001 }, (_, index) => `remark ${index}`);
    expect(() => fitConsensus({ votes: votesOn("a", ...labels) })).toThrow("2001 different labels");
  });

  it("handles thousands of votes on one item", () => {
    const labels = Array.from({ length: 5000 }, (_, index) => (index % 5 < 3 ? "mitigated" : "bug"));
    const result = fitConsensus({ votes: votesOn("a", ...labels) }).items.get("a");
    expect(result?.label).toBe("mitigated");
    expect(result?.confidence).toBeGreaterThan(0.99);
  });

  it("treats the names of object properties as ordinary labels", () => {
    const result = fitConsensus({ votes: votesOn("a", "__proto__", "__proto__", "constructor") }).items.get(
      "a",
    );
    expect(Object.keys(result?.probabilities ?? {})).toEqual(["__proto__", "constructor"]);
    expect(Object.values(result?.probabilities ?? {})[0]).toBe(result?.confidence);
  });

  it("counts a repeated vote once", () => {
    const votes = votesOn("a", "bug", "bug", "mitigated");
    expect(fitConsensus({ votes: [...votes, ...votes.slice(2), ...votes.slice(2)] })).toEqual(
      fitConsensus({ votes }),
    );
  });

  it("leaves out contradictory votes, and counts them", () => {
    const votes = [...votesOn("a", "bug", "mitigated"), ...votesOn("a", "desirable")];
    const onlyContradicted = [...votesOn("b", "bug"), ...votesOn("b", "mitigated")];
    const fit = fitConsensus({ votes: [...votes, ...onlyContradicted] });
    expect(fit.contradictions).toBe(2);
    expect(fit.items.get("a")?.label).toBe("mitigated");
    expect(fit.items.has("b")).toBe(false);
  });
});
