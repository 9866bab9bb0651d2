// Vote tables that show what users of other tools have reported.
import { expect, test } from "vitest";
import { commandLine } from "@/test/command";

const { run } = commandLine();

function consensus(name, ...options) {
  const { status, stdout, stderr } = run(["consensus", `../shared/data/reports/${name}/v.csv`, ...options]);
  const labels = stdout
    .split("\n")
    .slice(1, -1)
    .map((row) => row.split(",").slice(0, 2).join(" "));
  return { status, labels, stderr };
}

test.each([
  [["blank-label"], 0, ["s1 cat", "s2 dog"], /Skipped 2 row/],
  [["na-label"], 0, expect.any(Array), /"NA" counts as a label/],
  [["na-label", "--labels", "bug,fine"], 0, ["s1 bug", "s2 fine", "s3 bug"], /Skipped 3 row/],
  [["no-counted-vote"], 0, ["s2 dog"], /1 item\(s\) have no vote that counts/],
  [["column-names", "--columns", "id,annotator,choice"], 0, ["7 Spam", "8 Ham"], /^$/],
  [["column-names"], 1, [], /columns are: annotation_id, annotator, choice, .* --columns/],
  [["wide-table"], 1, [], /a column for each reviewer.*one row for each vote/],
])("%j", (args, status, labels, told) => {
  expect(consensus(...args)).toEqual({ status, labels, stderr: expect.stringMatching(told) });
});
