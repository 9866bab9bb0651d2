import { expect, test } from "vitest";
import { formatPlace } from "./format";

test.each([
  [{ path: "a/b.go", startLine: 7 }, "a/b.go:7"],
  [{ path: "a/b.go", startLine: null }, "a/b.go"],
  [{ path: null, startLine: null }, "No file"],
])("the place %j reads %s", (place, text) => expect(formatPlace(place)).toBe(text));
