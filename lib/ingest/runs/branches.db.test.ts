import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { analyze, script, standings, voteOn } from "@/test/runs";
import { findingsOf } from "@/test/site";
import { changeDefaultBranch } from "./change-default-branch";
import { expireBranches } from "./expire-branches";

const on = (branch, ...names) => analyze({ "ops.py": script(...names) }, { branch });
const defaults = async () => (await db().defaultBranch.findMany()).map(({ name }) => name);

async function latestRun() {
  const { id } = await db().run.findFirst({ orderBy: { id: "desc" } });
  const all = await db().occurrence.findMany({
    where: { runId: id },
    orderBy: { finding: { serial: "asc" } },
  });
  return all.map(({ change, isNew }) => (isNew ? `${change}!` : change));
}

test("a branch shares findings and changes none, and its own keep their votes when merged", async () => {
  await on("main", "ping", "trace");
  await voteOn({ ping: "bug" });
  const before = await findingsOf("depot");
  const summary = await on("topic", "dig", "ping");
  expect(summary).toMatchObject({ created: 1, unchanged: 1, notes: [expect.stringContaining("stay open")] });
  expect((await findingsOf("depot")).slice(0, 2)).toEqual(before);
  expect(await latestRun()).toEqual(["same", "fixed", "new!"]);
  await on("topic", "dig", "ping");
  expect(await latestRun()).toEqual(["same", "same!"]);

  await voteOn({ dig: "mitigated" });
  await on("main", "whois", "dig", "ping");
  expect(await standings()).toEqual(["ping bug", "trace fixed", "dig mitigated", "whois"]);
  expect(await latestRun()).toEqual(["same", "fixed", "new!", "new!"]);
  await on("topic", "dig", "ping");
  expect(await latestRun()).toEqual(["same", "same"]);
});

test.each([
  ["takes the old one's place if it has votes", true, ["ping dropped bug", "ping mitigated"]],
  ["otherwise gives way to the old one", false, ["ping", "ping topic"]],
])("a line that a branch edits is a finding of its own, which on merging %s", async (_, isVoted, merged) => {
  const edited = { "ops.py": script("ping").replace("run(command)", "run(quote(command))") };
  await on("main", "ping");
  await voteOn({ ping: "bug" });
  await on("topic", "ping");
  await analyze(edited, { branch: "topic" });
  expect([await standings(), await latestRun()]).toEqual([["ping bug", "ping topic"], ["new!"]]);
  if (isVoted) await voteOn({ ping: "mitigated" });
  await analyze(edited, { branch: "main" });
  expect(await standings()).toEqual(merged);
});

test("two branches with the same new code share its finding", async () => {
  await on("main", "ping");
  await on("one", "ping", "dig");
  await on("two", "dig", "ping");
  expect([await standings(), await latestRun()]).toEqual([
    ["ping", "dig one"],
    ["same", "new!"],
  ]);
});

test("the first branch is the default until main is seen, and a maintainer's choice stands", async () => {
  await on("develop", "ping", "trace");
  await voteOn({ ping: "bug" });
  expect(await defaults()).toEqual(["develop"]);
  await on("main", "dig", "ping");
  expect([await defaults(), await standings()]).toEqual([["main"], ["ping bug", "trace develop", "dig"]]);

  const choose = async (name) =>
    changeDefaultBranch(await ownerCaller(), "depot", { repository: null, name });
  await expect(choose("typo")).rejects.toThrow("No run");
  await choose("develop");
  await on("main", "dig", "ping");
  expect([await defaults(), await standings()]).toEqual([["develop"], ["ping bug", "trace", "dig main"]]);
  expect((await findingsOf("depot"))[0].flaggedLine).toBe(3);
});

test("a pull request does not become the default of runs that named no branch", async () => {
  await on(undefined, "ping");
  await on("topic", "dig");
  await on("main", "ping");
  expect([await defaults(), await standings()]).toEqual([["main"], ["ping", "dig topic"]]);
  expect(await db().run.count({ where: { branch: "main" } })).toBe(2);
});

test("an idle branch expires, but not its votes, nor the default branch", async () => {
  await on("main", "ping");
  await on("old", "ping", "dig", "trace", "whois");
  await voteOn({ dig: "bug" });
  await db().run.updateMany({ data: { createdAt: new Date(Date.now() - 31 * 86_400_000) } });
  await on("recent", "whois");
  await expireBranches();
  expect(await standings()).toEqual(["ping", "dig old bug", "whois old"]);
  expect([await db().run.count(), await db().sighting.count({ where: { branch: "old" } })]).toEqual([2, 0]);
  await on("main", "ping", "dig");
  expect(await standings()).toContain("dig bug");
});
