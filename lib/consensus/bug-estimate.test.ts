import { describe, expect, it } from "vitest";
import { estimateBugs } from "./bug-estimate";
import { firstEstimate } from "./first-estimate";
import { singleRound } from "./rounds";
import { seededRandom } from "./simulation";

const TRIALS = 1000;

const PREDICTORS = {
  none: () => 0,
  good: (isBug, random) => (random() < 0.9 === isBug ? 0.9 : 0.1),
  useless: (_, random) => random(),
  hostile: (isBug) => Number(!isBug),
};

/** The first `bugs` findings are bugs. */
const population = (size, bugs) =>
  Array.from({ length: size }, (_, index) => ({ id: String(index), truth: index < bugs, weight: 1 }));

function drawFrom(findings, count, random) {
  const drawn = new Set();
  while (drawn.size < count) drawn.add(findings[Math.floor(random() * findings.length)].id);
  return drawn;
}

const frameOf = (findings, predict = PREDICTORS.none, random = seededRandom(3)) =>
  new Map(findings.map(({ id, truth }) => [id, predict(truth, random)]));

const answering = (findings, answered) =>
  findings.map(({ id, truth, weight }) => ({ id, weight, isBug: answered.has(id) ? truth : null }));

const idsOf = (findings) => findings.map(({ id }) => id);

/** One plain round that drew `drawn`, all answered, and answers on `others` too. */
const estimate = (findings, drawn, others = []) =>
  estimateBugs(answering(findings, new Set(idsOf([...drawn, ...others]))), [
    singleRound(frameOf(findings), idsOf(drawn)),
  ]);

function simulate(findings, trial, trials = TRIALS) {
  const random = seededRandom(1);
  const total = (test) => findings.reduce((sum, finding) => sum + (test(finding) ? finding.weight : 0), 0);
  const truth = total((finding) => finding.truth) / total(() => true);
  const results = Array.from({ length: trials }, () => trial(random));
  const mean = (value) => results.reduce((sum, result) => sum + value(result), 0) / trials;
  return {
    coverage: mean(({ share }) => share.low <= truth && truth <= share.high),
    width: mean(({ share }) => share.high - share.low),
    bias: mean(({ share }) => share.estimate - truth),
    saved: mean(({ answersSaved }) => answersSaved),
  };
}

const oneDraw = (findings, size, frame) => (random) => {
  const drawn = drawFrom(findings, size, random);
  return estimateBugs(answering(findings, drawn), [singleRound(frame, drawn)]);
};

describe("one draw", () => {
  it.each([
    { findings: 1500, bugs: 450, audited: 30 },
    { findings: 1500, bugs: 45, audited: 100 },
    { findings: 200, bugs: 60, audited: 120 },
  ])(
    "covers $bugs of $findings about 95% of the time from $audited audits",
    ({ findings, bugs, audited }) => {
      const all = population(findings, bugs);
      const { coverage } = simulate(all, oneDraw(all, audited, frameOf(all)));
      expect(coverage).toBeGreaterThan(0.92);
      expect(coverage).toBeLessThan(0.985);
    },
  );

  it("narrows with a good crowd, by as much as the answers that it claims to save", () => {
    const all = population(1000, 250);
    const predicted = simulate(all, oneDraw(all, 100, frameOf(all, PREDICTORS.good)));
    const plain = (size) => simulate(all, oneDraw(all, size, frameOf(all)), 200).width;
    expect(predicted.coverage).toBeGreaterThan(0.93);
    expect(predicted.width).toBeLessThan(0.75 * plain(100));
    expect(predicted.width).toBeCloseTo(plain(100 + Math.round(predicted.saved)), 2);
  });

  it.each(["useless", "hostile"])("is honest with a %s crowd, and never wider", (name) => {
    const all = population(500, 125);
    const [frame, none] = [frameOf(all, PREDICTORS[name]), frameOf(all)];
    const { coverage, saved } = simulate(all, (random) => {
      const drawn = drawFrom(all, 50, random);
      const [predicted, plain] = [frame, none].map((by) =>
        estimateBugs(answering(all, drawn), [singleRound(by, drawn)]),
      );
      expect(predicted.share.high - predicted.share.low).toBeLessThanOrEqual(
        plain.share.high - plain.share.low,
      );
      return predicted;
    });
    expect(coverage).toBeGreaterThan(0.93);
    expect(saved).toBeLessThan(1);
  });

  it("says how many audits would give ±5 points", () => {
    const all = population(18_000, 9000);
    const after = (audited) =>
      estimate(all, [...all.slice(0, Math.floor(audited / 2)), ...all.slice(-Math.ceil(audited / 2))]);
    const total = 40 + after(40).moreAudits;
    expect(after(total).moreAudits).toBe(0);
    expect(after(total - 2).moreAudits).toBeGreaterThan(0);
  });
});

describe("what is known", () => {
  it("counts bugs that experts found outside the audit, and is not exact while one finding is unanswered", () => {
    const all = population(33, 2);
    expect(estimate(all, all.slice(3), all.slice(0, 2))).toMatchObject({
      isExact: false,
      count: { estimate: 2, low: 2, high: 3 },
    });
    expect(estimate(all, all.slice(3))).toMatchObject({
      isExact: false,
      count: { estimate: 0, low: 0, high: 1 },
    });
  });

  it("is exact once everything is answered, whatever the audit showed", () => {
    const all = population(100, 25);
    const exact = { isExact: true, count: { estimate: 25, low: 25, high: 25 }, moreAudits: 0 };
    expect(estimate(all, all.slice(20, 50), all)).toMatchObject(exact);
    expect(estimate(all, [], all)).toMatchObject(exact);
  });

  it("is left out of a copy with no rounds, which keeps its figures", () => {
    const all = population(33, 2);
    expect(firstEstimate(answering(all, new Set(idsOf(all.slice(3)))))).toEqual({
      available: true,
      share: { estimate: 0, low: 0, high: expect.closeTo(0.011862, 5) },
      count: { estimate: 0, low: 0, high: 0 },
      moreAudits: 0,
    });
  });
});

describe("gaps in a draw", () => {
  const all = population(500, 0);
  /** A letter for each drawn finding: answered, passed over or waiting. */
  const after = (states) => {
    const draw = new Map(
      [...states].map((state, place) => [String(place), { place, isPassedOver: state === "p" }]),
    );
    const answered = new Set([...draw.keys()].filter((id) => states[id] === "a"));
    return estimateBugs(answering(all, answered), [{ frame: frameOf(all), setAside: new Set(), draw }]);
  };

  it.each([
    ["", 10],
    ["aaaa".padEnd(30, "-"), 6],
    ["pppaaaaaaaaa".padEnd(30, "-"), 1],
    ["-------".padEnd(30, "a"), 1],
    ["aaaaaaaa".padEnd(30, "p"), 2],
  ])("%s needs %d more answers", (states, count) => {
    expect(after(states)).toEqual({ available: false, needs: "audits", count });
  });

  it("gives an estimate that allows what was passed over to be anything", () => {
    const { audited, gaps, gapsCost, share } = after("ppppppp".padEnd(30, "a"));
    expect(gapsCost).toBeCloseTo(share.high - after("a".repeat(30)).share.high);
    expect([audited, gaps, share.estimate]).toEqual([23, 7, 0]);
    expect(share.high).toBeCloseTo(estimate(population(500, 7), population(30, 7)).share.high);
  });

  it("does not use an answer far down the draw", () => {
    expect(after(`${"a".repeat(12)}${"-".repeat(17)}a`)).toMatchObject({ audited: 12, gaps: 0 });
  });
});

describe("several rounds", () => {
  function rounds(findings, plan, random) {
    const answered = new Set();
    const drawn = plan.map(({ among, size, predict, picks = 0 }) => {
      for (const { id } of findings.filter(({ truth }) => truth).slice(0, picks)) answered.add(id);
      const open = among.filter(({ id }) => !answered.has(id));
      const setAside = new Set(idsOf(among).filter((id) => answered.has(id)));
      const draw = drawFrom(open, size, random);
      for (const id of draw) answered.add(id);
      return { ...singleRound(frameOf(open, predict, random), draw), setAside };
    });
    return (part = findings) => estimateBugs(answering(part, answered), drawn);
  }

  const all = population(600, 150);
  const inTurn = (remainder) => all.filter((_, index) => index % 3 === remainder);
  const noisyRule = [...all.slice(0, 10), ...all.slice(250)];
  const goodRule = all.slice(10, 250);

  it.each([
    [
      "experts pick likely bugs between them",
      [
        { among: all, size: 30 },
        { among: all, size: 70, picks: 40, predict: PREDICTORS.good },
      ],
    ],
    [
      "later findings are mostly bugs",
      [
        { among: noisyRule, size: 30 },
        { among: goodRule, size: 12 },
      ],
    ],
    [
      "one rule is audited far more",
      [
        { among: all, size: 30 },
        { among: noisyRule, size: 120 },
      ],
    ],
    [
      "they overlap",
      [
        { among: inTurn(0), size: 20 },
        { among: all, size: 40 },
        { among: goodRule, size: 30 },
      ],
    ],
  ])("cover the truth, with no bias, when %s", (_, plan) => {
    const { coverage, bias } = simulate(all, (random) => rounds(all, plan, random)());
    expect(coverage).toBeGreaterThan(0.93);
    expect(Math.abs(bias)).toBeLessThan(0.012);
  });

  it("cover one rule's share from its own round and its part of another", () => {
    const plan = [
      { among: all, size: 30 },
      { among: goodRule, size: 20 },
    ];
    expect(simulate(goodRule, (random) => rounds(all, plan, random)(goodRule)).coverage).toBeGreaterThan(
      0.93,
    );
  });

  it("allow findings that none of them is about to be anything", () => {
    const { uncovered, count } = rounds(all, [{ among: noisyRule, size: 30 }], seededRandom(1))();
    expect(uncovered).toBe(goodRule.length);
    expect(count.high).toBeGreaterThan(goodRule.length);
    expect(count.low).toBeLessThan(20);
  });
});

describe.each([
  ["copied like the rest", () => 0.3],
  ["rarely copied", (copies) => (copies === 1 ? 0.4 : 0.05)],
  ["often copied", (copies) => (copies > 3 ? 0.7 : 0.1)],
])("per distinct loop, when bugs are %s", (_, bugChance) => {
  // Most loops occur once, and a few are copied up to 50 times.
  const random = seededRandom(2);
  const loops = Array.from({ length: 500 }, () => {
    const copies = Math.min(50, Math.floor((1 - random()) ** -0.8));
    return { copies, truth: random() < bugChance(copies) };
  });
  const all = loops.flatMap(({ copies, truth }, loop) =>
    Array.from({ length: copies }, (_, copy) => ({ id: `${loop}.${copy}`, truth, weight: 1 / copies })),
  );

  it.each([30, 300])("covers the truth at least 92% of the time from %d audits", (audited) => {
    expect(simulate(all, oneDraw(all, audited, frameOf(all))).coverage).toBeGreaterThan(0.92);
  });

  it("is exact once everything is audited", () => {
    const bugs = loops.filter(({ truth }) => truth).length;
    expect(estimate(all, all).count).toEqual({ estimate: bugs, low: bugs, high: bugs });
  });
});
