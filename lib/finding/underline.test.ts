import { expect, test } from "vitest";
import { spansOf } from "./underline";

const LINES = ["  iter = malloc(", "    size);  "];

test.each([
  [{ column: 10, endColumn: 16 }, ["malloc"]],
  [{ column: 3, endColumn: 3 }, ["iter"]],
  [{ column: 16, endColumn: 16 }, ["("]],
  [{ column: 10 }, ["malloc("]],
  [{ column: 1, endLine: 8, endColumn: 10 }, ["iter = malloc(", "size)"]],
  [{ column: 10, endLine: 8, endColumn: 1 }, ["malloc("]],
  [{ column: 90, endColumn: 95 }, []],
  [{ column: null }, []],
])("%j underlines %j", (range, texts) => {
  const spans = spansOf({ line: 7, endLine: null, endColumn: null, ...range }, LINES, 7);
  expect(spans.map(({ line, start, end }) => LINES[line - 7].slice(start, end))).toEqual(texts);
});
