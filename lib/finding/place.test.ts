import { expect, test } from "vitest";
import { formatOtherLocations, formatPlace } from "./place";

test.each([
  [{ path: "ninja.py", startLine: 809, flaggedLine: 815 }, "ninja.py:815"],
  [{ path: "a/b.go", startLine: 7, flaggedLine: null }, "a/b.go:7"],
  [{ path: "a/b.go", startLine: null, flaggedLine: null }, "a/b.go"],
  [{ path: null, startLine: null, flaggedLine: null }, "No file"],
])("the place %j reads %s", (place, text) => expect(formatPlace(place)).toBe(text));

test.each([
  ["a.c:1:2", null],
  ["a.c:1:2 a.c:1:2", null],
  ["a.c:1:2 a.c:1:2 a.c:1:9 a.c:5 b.h", "a.c:1:9, 5, b.h"],
  ["a.c:1 a.c:2 a.c:3 a.c:4 a.c:5 b.c:6", "a.c:3, 4, 5, b.c:6 and 1 more"],
])("after the first of %s come %s", (places, text) => {
  const locations = places.split(" ").map((place) => {
    const [path, line, column] = place.split(":");
    return { path, line: Number(line) || null, column: Number(column) || null };
  });
  expect(formatOtherLocations(locations)).toBe(text);
});
