import { expect, test } from "vitest";
import { csvRows } from "./csv";

test.each([
  ["=1+1", "'=1+1"],
  [" =1+1", "' =1+1"],
  ["\u00A0\u200B@SUM(A1)", "'\u00A0\u200B@SUM(A1)"],
  ["\n-1+1", '"\'\n-1+1"'],
  ["＝1+1", "'＝1+1"],
  ["a;=1+1", '"a;=1+1"'],
  ["a\t=1+1", '"a\t=1+1"'],
  ["a = b", "a = b"],
  [-1, "-1"],
])("the cell %j is written as %j", (cell, written) => {
  expect(csvRows([[cell]])).toBe(`${written}\n`);
});
