import { expect, test } from "vitest";
import { diffQuotes } from "./quote-diff";

const shown = (before, after) =>
  diffQuotes(before, after).map(({ change, line, text }) => `${change} ${line} ${text}`);

test("each line has its number on its own side", () => {
  expect(shown({ startLine: 10, snippet: "a\nb\nc\n" }, { startLine: 20, snippet: "a \nx\ny\nc\n" })).toEqual(
    ["same 20 a", "removed 11 b", "added 21 x", "added 22 y", "same 23 c"],
  );
});

test("a missing quote has no lines, and a rewritten one is shown whole on both sides", () => {
  expect(shown({ startLine: null, snippet: null }, { startLine: null, snippet: "a\n" })).toEqual([
    "added 1 a",
  ]);
  const quote = (word) => ({ startLine: 1, snippet: `${word}\n`.repeat(400) });
  expect(diffQuotes(quote("old"), quote("new")).map(({ text }) => text)).toEqual([
    ...Array(400).fill("old"),
    ...Array(400).fill("new"),
  ]);
});
