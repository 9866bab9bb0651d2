import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { analyze, importLog, script, standings, voteOn } from "@/test/runs";
import { sarifResult } from "@/test/sarif";
import { findingsOf } from "@/test/site";
import { changeDefaultBranch } from "./change-default-branch";
import { expireBranches } from "./expire-branches";

const on = (branch, ...names) => analyze({ "ops.py": script(...names) }, { branch });
const defaults = async () => (await db().defaultBranch.findMany()).map(({ name }) => name);
const choose = async (name) => changeDefaultBranch(await ownerCaller(), "depot", { repository: null, name });
const ageRuns = () => db().run.updateMany({ data: { createdAt: new Date(Date.now() - 31 * 86_400_000) } });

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
  await analyze({ "ops.py": edited["ops.py"].replace("quote", "escape") }, { branch: "topic" });
  expect([await standings(), await latestRun()]).toEqual([["ping bug", "ping topic"], ["new!"]]);
  await analyze(edited, { branch: "topic" });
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

test("nor of runs that named no branch and found nothing", async () => {
  await on(undefined);
  await on("topic", "dig");
  expect([await defaults(), await standings()]).toEqual([[], ["dig topic"]]);
});

test("a branch that is chosen gives its name to the runs that had none, and keeps other tools' findings", async () => {
  await analyze({ "ops.py": script("dig") }, { run: { name: "Other" } });
  await on(undefined, "ping", "trace");
  await ageRuns();
  await on("develop", "whois", "ping");
  await choose("develop");
  await expireBranches();
  expect(await standings()).toEqual(["dig", "ping", "trace fixed", "whois"]);
  expect([await db().run.count({ where: { branch: "develop" } }), await db().sighting.count()]).toEqual([
    3, 0,
  ]);
});

test("an idle default branch does not expire as soon as another is chosen", async () => {
  await on("main", "ping");
  await ageRuns();
  await on("topic", "dig");
  await choose("topic");
  await expireBranches();
  await choose("main");
  expect(await standings()).toEqual(["ping", "dig topic"]);
});

test.each([
  ["on a branch", [sarifResult({ ruleId: "race" })], { branch: "topic" }],
  ["with no results", [], {}],
])("another repository's run %s leaves alone the findings that name none", async (_, results, options) => {
  await on(undefined, "ping");
  const before = await findingsOf("depot");
  await importLog(results, { repository: "example/other", ...options });
  expect((await findingsOf("depot")).slice(0, 1)).toEqual(before);
});

test("an idle branch expires, but not its votes, nor the default branch", async () => {
  await on("main", "ping");
  await on("old", "ping", "dig", "trace", "whois");
  await voteOn({ dig: "bug" });
  const edited = script("ping", "dig") + script("trace").replace("run(command)", "run(command, 1)");
  await analyze({ "ops.py": edited + script("whois") }, { branch: "old" });
  await ageRuns();
  await on("recent", "whois");
  await expireBranches();
  expect(await standings()).toEqual(["ping", "dig old bug", "whois old"]);
  expect([await db().run.count(), await db().sighting.count({ where: { branch: "old" } })]).toEqual([2, 0]);
  await on("main", "ping", "dig");
  expect(await standings()).toContain("dig bug");
});
