import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { castVote } from "@/lib/review/cast-vote";
import { showContext } from "@/lib/review/source/show-context";
import { showExcerpt } from "@/lib/review/source/show-excerpt";
import { viewFinding } from "@/lib/review/view-finding";
import { COMMIT, loopOf } from "@/test/issues";
import { importLog } from "@/test/runs";
import { at, codeFlow, sarifResult } from "@/test/sarif";
import { findingsOf } from "@/test/site";

const python = (count, flagged = "handle = open(name)") => `${"# note\n".repeat(count)}${flagged}\n`;
const withFiles = (files) => ({ files });
const leakAt = (line) =>
  sarifResult({
    locations: [at("src/open.py", line)],
    codeFlows: [codeFlow(["opened", "src/main.py", 9], ["lost", "absent.py", 1])],
  });
const SOURCE = withFiles({ "src/open.py": python(19), "src/main.py": python(8, "main()") });

async function firstView() {
  const owner = await ownerCaller();
  const [{ id }] = await findingsOf("depot");
  return { owner, id, view: await viewFinding(owner, id) };
}

test("with no source it says how to supply it, and supplying it later keeps the finding and its votes", async () => {
  expect((await importLog([leakAt(20)])).notes).toEqual([expect.stringContaining("--source DIR")]);
  const { owner, id } = await firstView();
  await castVote(owner, id, { verdict: "bug" });
  await expect(showExcerpt(owner, id, { path: "src/main.py", line: 9 })).rejects.toThrow("--source DIR");

  expect(await importLog([leakAt(20)], SOURCE)).toEqual({
    created: 0,
    updated: 1,
    unchanged: 0,
    skipped: 0,
    failed: [],
    source: { files: 2, new: 2, tooLarge: 0 },
  });
  expect(await importLog([leakAt(20)])).toMatchObject({ unchanged: 1 });
  expect((await firstView()).view).toMatchObject({
    id,
    own: { isStale: false },
    listing: { firstLine: 5 },
    flaggedLine: 20,
  });
});

test("a step shows its file around its line, in that file's language", async () => {
  await importLog([leakAt(20)], SOURCE);
  const { owner, id } = await firstView();
  const { listing } = await showExcerpt(owner, id, { path: "src/main.py", line: 9 });
  expect([listing.lines[9 - listing.firstLine], listing.tokens[0]]).toEqual(["main()", [[6, "comment"]]]);
  await expect(showExcerpt(owner, id, { path: "absent.py", line: 1 })).rejects.toThrow("not in the source");
  await expect(showExcerpt(owner, id, { path: "src/main.py", line: 10 })).rejects.toThrow(
    "ends before line 10",
  );
  expect((await showContext(owner, id, { extent: "file", line: 20 })).lines).toHaveLength(20);
});

test("votes outlast a move and a change of context, but not an edit of the flagged line", async () => {
  await importLog([leakAt(20)], SOURCE);
  const { owner, id } = await firstView();
  await castVote(owner, id, { verdict: "bug" });
  await importLog([leakAt(3)], withFiles({ "src/open.py": python(2) }));
  expect((await firstView()).view).toMatchObject({ id, flaggedLine: 3, own: { isStale: false } });
  await importLog([leakAt(3)], withFiles({ "src/open.py": python(2, "handle = open(other)") }));
  expect((await firstView()).view).toMatchObject({ id, own: { isStale: true } });
});

test("the repository and commit can be named, also after the first import", async () => {
  await importLog([leakAt(20)]);
  const summary = await importLog([leakAt(20)], {
    repository: "https://github.com/example/depot.git",
    commit: COMMIT.toUpperCase(),
  });
  expect(summary).toEqual({ created: 0, updated: 1, unchanged: 0, skipped: 0, failed: [] });
  expect((await firstView()).view.codeUrl).toBe(
    `https://github.com/example/depot/blob/${COMMIT}/src/open.py#L20-L20`,
  );
  await expect(importLog([], { commit: "main" })).rejects.toThrow(/^commit: /);
  await expect(importLog([], { repository: "depot" })).rejects.toThrow(/^repository: /);
});

test.each([
  ["G601", "a.go", "bug"],
  ["G104", "a.go", undefined],
  ["G601", "a.py", undefined],
])("the rule %s in %s has the reading %s", async (ruleId, path, suggestion) => {
  const file = `package a\n\nvar shelf0 []*Crate\n\nfunc Stock(crates []Crate) {\n${loopOf(0)}}\n`;
  await importLog([sarifResult({ ruleId, locations: [at(path, 7)] })], withFiles({ [path]: file }));
  const { owner, id } = await firstView();
  await castVote(owner, id, { verdict: "bug" });
  const { results, isAboutLoop } = (await firstView()).view;
  expect([results.reading?.suggestion, isAboutLoop]).toEqual([suggestion, suggestion !== undefined]);
});
