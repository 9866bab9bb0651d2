import { expect, test } from "vitest";
import { castVote } from "@/lib/review/cast-vote";
import { browseFindings } from "@/lib/review/list-findings";
import { loopOf, restIssue } from "@/test/issues";
import { makeProject, STRANGER } from "@/test/site";
import { updateFinding } from "./findings";

const numbers = async (caller, query) =>
  (await browseFindings(caller, "depot", query)).items.map(({ number }) => number);

test("a loop's first copy is its first in scope", async () => {
  const paths = ["crates_test.go", "first.go", "second.go"];
  const copies = paths.map((path, index) => restIssue(index + 1, { finding: { code: loopOf(1), path } }));
  await makeProject({ issues: [...copies, restIssue(4)], isPublic: true });
  expect(await numbers(STRANGER, { firstCopy: "true", inScope: "true" })).toEqual([2, 4]);
  expect(await numbers(STRANGER, { firstCopy: "false" })).toEqual([3]);
});

test("places in the audit count from the first finding drawn", async () => {
  const { ids, owner } = await makeProject();
  for (const [index, auditDraw] of [0.9, 0.1, 0.5].entries()) await updateFinding(ids[index], { auditDraw });
  expect(await numbers(owner, { auditPlaces: "1", results: "all" })).toEqual([2]);
  expect(await numbers(owner, { auditPlaces: "2,3,4", results: "all" })).toEqual([1, 3]);
});

test("filters that tell of votes match only where all results are shown", async () => {
  const { ids, owner, member } = await makeProject({ isPublic: true });
  for (const id of ids) await castVote(owner, id, { verdict: "bug" });
  const blindCallers = [STRANGER, await member("voter"), owner];
  for (const query of [{ minVotes: "1" }, { reviewedAsOf: "9999-12-31" }, { settledAsOf: "9999-12-31" }]) {
    expect(await numbers(owner, { ...query, results: "all" })).toEqual([1, 2, 3]);
    for (const caller of blindCallers) expect(await numbers(caller, query)).toEqual([]);
  }
});

test("a date, a count or a list of places that is none is refused", async () => {
  const { owner } = await makeProject();
  for (const query of [
    { settledAsOf: "2025-02-30" },
    { reviewedAsOf: "yesterday" },
    { minVotes: "1.5" },
    { minVotes: "99999999999" },
    { auditPlaces: "1,,2" },
    { auditPlaces: Array(501).fill(1).join(",") },
  ]) {
    await expect(numbers(owner, { ...query, results: "all" })).rejects.toMatchObject({
      code: "invalid_input",
    });
  }
});
