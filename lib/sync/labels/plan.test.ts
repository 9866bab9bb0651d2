import { expect, test } from "vitest";
import { countWrites, goalKey, planIssue } from "./plan";

const issue = (fields) => ({
  status: "open",
  verdict: "bug",
  confidence: 0.95,
  labels: [],
  isOpen: true,
  expertVotes: 0,
  agreeingExperts: 0,
  ...fields,
});
const plan = (fields, isCalibrated = false) => planIssue(issue(fields), isCalibrated);
const experts = (agreeingExperts, expertVotes) => ({ status: "expert", agreeingExperts, expertVotes });

test.each([
  [{ status: "unreviewed", verdict: null }, ["fresh"]],
  [{ status: "open" }, []],
  [{ status: "contested", verdict: "desirable" }, ["community: :confused:"]],
  [{ status: "crowd" }, ["community: :-1:"]],
  [{ status: "crowd", verdict: "mitigated" }, ["community: :+1:"]],
  [{ status: "expert", verdict: "desirable" }, ["experts: :rocket:"]],
  [{ status: "disputed" }, ["experts: :confused:"]],
])("%j is labelled %j, once", (fields, labels) => {
  expect(plan(fields).add).toEqual(labels);
  expect(countWrites(plan({ ...fields, labels }))).toBe(0);
});

test.each([
  ["crowd", 0.97, true, true],
  ["crowd", 0.969, true, false],
  ["crowd", 0.99, false, false],
  ["expert", 1, true, false],
])("%s at %f (calibrated: %s) is reliable: %s", (status, confidence, isCalibrated, isReliable) => {
  expect(plan({ status, confidence }, isCalibrated).add.includes("reliable")).toBe(isReliable);
});

test("only TrackBot's labels are removed, in whatever case they are written", () => {
  const labels = ["Fresh", "reliable", "community: :+1:", "tiny", "fresh paint", "experts: wanted"];
  expect(plan({ labels }).remove).toEqual(["Fresh", "reliable", "community: :+1:"]);
  expect(countWrites(plan({ status: "unreviewed", labels: ["Fresh"] }))).toBe(0);
});

test("an experts' label goes only once an expert has voted here", () => {
  const labels = ["experts: :+1:"];
  expect(plan({ labels }).remove).toEqual([]);
  expect(plan({ labels, status: "expert" }).remove).toEqual(labels);
  expect(plan({ labels, ownsExpertLabel: true }).remove).toEqual(labels);
});

test.each([
  ["two agreeing experts", experts(2, 2), "close"],
  ["one expert", experts(1, 1), null],
  ["a ruling over a third expert", experts(2, 3), null],
  ["a person's reopening", { ...experts(2, 2), personReopened: true }, null],
  ["agreement that has ended", { ...experts(1, 1), isOpen: false, closedHere: true }, "reopen"],
  ["a person's closing", { status: "disputed", isOpen: false }, null],
])("the state after %s", (_name, fields, state) => {
  expect(plan(fields).state).toBe(state);
});

test("a dispute is commented on once", () => {
  expect([false, true].map((hasCommented) => plan({ status: "disputed", hasCommented }).comment)).toEqual([
    true,
    false,
  ]);
});

test("TrackBot's dispute label stands for its comment, in whatever case it is written", () => {
  expect(plan({ status: "disputed", labels: ["Experts: :confused:"] }).comment).toBe(false);
});

test("the goal is the same while a plan is half done, and differs with the verdict", () => {
  const key = (fields) => goalKey(issue({ ...experts(2, 2), ...fields }), false);
  expect(key({ labels: ["fresh"] })).toBe(key({ labels: ["experts: :-1:"], isOpen: false }));
  expect(key({ verdict: "mitigated" })).not.toBe(key({}));
});
