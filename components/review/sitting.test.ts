import { expect, test } from "vitest";
import { advance, awaitsResults, beginSitting, takenIds } from "./sitting";

const fetched = (id) => ({ type: "fetched", view: id && { id } });
const chose = (key) => ({ type: "chose", key, choice: { verdict: "bug", reason: "", line: null } });
const saved = (key, isStale = false) => ({ type: "saved", key, isStale });
const undone = { type: "undone" };
const after = (...events) => events.reduce(advance, beginSitting({ id: "a" }));

test("a vote moves on at once, and its finding is not offered again until it is saved", () => {
  const voted = after(fetched("b"), chose("1"), fetched("a"));
  expect(voted.queue).toEqual([{ id: "b" }]);
  expect(takenIds(voted)).toEqual(["b", "a"]);
  expect(takenIds(advance(voted, saved("1")))).toEqual(["b"]);
});

test("undo brings the finding back in front, and the late answer to its vote changes nothing", () => {
  expect(after(fetched("b"), chose("1"), undone).queue).toEqual([{ id: "a" }, { id: "b" }]);
  expect(after(chose("1"), undone, chose("2"), saved("1")).steps).toMatchObject([
    { key: "2", isSaved: false },
  ]);
});

test("a key pressed while no finding is on screen casts nothing", () => {
  expect(after(chose("1"), chose("2")).steps).toHaveLength(1);
});

test("a discarded vote no longer counts, and the server is asked again", () => {
  const sitting = after(fetched(null), chose("1"), { type: "discarded", key: "1" });
  expect(sitting).toEqual({ queue: [], steps: [], isExhausted: false });
});

test("a discarded undo brings its step back, unless a later choice has replaced it", () => {
  const voted = after(fetched("b"), chose("1"), saved("1"));
  const discarded = { type: "undoDiscarded", step: voted.steps[0] };
  expect([undone, discarded].reduce(advance, voted)).toEqual(voted);
  expect([undone, chose("2"), discarded].reduce(advance, voted).steps).toMatchObject([{ key: "2" }]);
});

test("a stale vote has no results, and its finding is asked for again", () => {
  const { steps, isExhausted } = after(fetched(null), chose("1"), saved("1", true));
  expect([awaitsResults(steps[0]), isExhausted]).toEqual([false, false]);
  expect(after(chose("1"), saved("1", true), fetched("a"), undone).queue).toEqual([{ id: "a" }]);
});
