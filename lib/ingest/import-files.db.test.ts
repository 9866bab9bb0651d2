import { describe, expect, onTestFinished, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { connection } from "@/lib/db/engine/connection";
import { findProject } from "@/lib/db/projects/projects";
import { castVote } from "@/lib/review/cast-vote";
import { browseFindings, getFinding } from "@/lib/review/list-findings";
import { ruleOnFinding } from "@/lib/review/rule-on-finding";
import { viewFinding } from "@/lib/review/view-finding";
import { fileOf, issueBody, jsonLines, loopOf, restIssue, restIssues } from "@/test/issues";
import { findingsOf, importInto, makeProject } from "@/test/site";
import { importFiles } from "./import-files";
import { parseAgainAfterUpgrade } from "./issues/parse-again";
import { acceptFindings, listWaitingFindings } from "./issues/waiting-findings";

const twin = (number) => restIssue(number, { finding: { code: loopOf(0) } });
const by = (login, number) => restIssue(number, { user: { login } });
const visibleNumbers = async () =>
  (await browseFindings(await ownerCaller(), "depot", {})).items.map((item) => item.number);

describe("identity", () => {
  test("twins stay two findings, linked as copies, and a second import changes nothing", async () => {
    const issues = [
      twin(1),
      twin(2),
      restIssue(3),
      restIssue(4, { finding: { code: loopOf(0).replaceAll("\t", "  ") } }),
    ];
    const { ids, owner } = await makeProject({ issues });
    expect((await viewFinding(owner, ids[0])).copies).toMatchObject({
      count: 2,
      listed: [{ number: 2 }, { number: 4 }],
    });
    expect(await importInto("depot", issues)).toMatchObject({ created: 0, updated: 0, unchanged: 4 });
  });

  test("the same number in another tracker is another finding", async () => {
    const elsewhere = restIssue(1, { html_url: "https://github.com/example/older/issues/1" });
    expect(await importInto("depot", [restIssue(1), elsewhere])).toMatchObject({ created: 2 });
  });

  test.each([0, 1])("an export that names no tracker gives the same finding (order %i)", async (first) => {
    const both = [restIssue(1), restIssue(1, { html_url: undefined })];
    await importInto("depot", [both[first], both[1 - first]]);
    expect(await findingsOf("depot")).toMatchObject([{ tracker: "example/findings", revision: 1 }]);
  });

  const PAGE = issueBody().replace(/^\t/gm, "").trim();

  test.each([[[[9, 5]]], [[[9], [5]]], [[[5], [9]]]])(
    "a saved page joins the lowest number, with its votes: %j",
    async (imports) => {
      const { ids, owner } = await makeProject({ issues: PAGE });
      await castVote(owner, ids[0], { verdict: "bug" });
      for (const numbers of imports) await importInto("depot", numbers.map(twin));
      expect(await findingsOf("depot")).toMatchObject([
        { id: ids[0], number: 5, voteCount: 1, snippet: loopOf(0) },
        { number: 9, voteCount: 0 },
      ]);
    },
  );

  test("a saved page that comes after its issue adds nothing", async () => {
    await importInto("depot", [twin(5)]);
    expect(await importInto("depot", PAGE)).toMatchObject({ created: 0, unchanged: 1 });
  });
});

describe("revisions", () => {
  test("an edit keeps the votes, until the code itself changes", async () => {
    const { ids, owner } = await makeProject({ issues: [restIssue(1)] });
    await castVote(owner, ids[0], { verdict: "bug" });
    await ruleOnFinding(owner, ids[0], { verdict: "bug" });
    await importInto("depot", [restIssue(1, { finding: { message: "Reworded." } })]);
    expect(await getFinding(owner, ids[0])).toMatchObject({
      revision: 2,
      message: "Reworded.",
      votes: [{ verdict: "bug" }],
    });
    await importInto("depot", [restIssue(1, { finding: { code: loopOf(2) } })]);
    expect(await getFinding(owner, ids[0])).toMatchObject({
      revision: 3,
      votes: [],
      ruling: null,
      consensus: { status: "unreviewed" },
    });
    expect((await viewFinding(owner, ids[0])).own).toMatchObject({ verdict: "bug", isStale: true });
  });

  test("an older export does not undo an edit, and a new label is no revision", async () => {
    await importInto("depot", [restIssue(1, { updated_at: "2021-02-01T00:00:00Z" })]);
    await importInto("depot", [
      restIssue(1, { updated_at: "2021-01-01T00:00:00Z", finding: { code: loopOf(2) } }),
    ]);
    expect(await importInto("depot", [restIssue(1, { labels: ["tiny"] })])).toMatchObject({ updated: 1 });
    expect(await findingsOf("depot")).toMatchObject([{ revision: 1, snippet: loopOf(1), labels: ["tiny"] }]);
  });

  test("an unknown template waits for the maintainer, and is parsed again after an upgrade", async () => {
    const { owner } = await makeProject({
      issues: [restIssue(1), restIssue(2, { body: "A newer template." })],
    });
    expect((await listWaitingFindings(owner, "depot")).unrecognized.listed).toMatchObject([
      { number: 2, excerpt: "A newer template." },
    ]);
    expect(await visibleNumbers()).toEqual([1]);
    // As if an older parser had not known this text.
    await db().revision.updateMany({ where: { finding: { number: 2 } }, data: { body: restIssue(2).body } });
    await db().finding.updateMany({ data: { parserVersion: 0 } });
    await parseAgainAfterUpgrade();
    expect(await visibleNumbers()).toEqual([1, 2]);
    expect((await listWaitingFindings(owner, "depot")).unrecognized.count).toBe(0);
  });
});

describe("trust", () => {
  test("the author of most findings is trusted, even if another fills the first batch", async () => {
    const issues = Array.from({ length: 500 }, (_, index) =>
      by(index < 220 ? "stranger" : "vetbot", index + 1),
    );
    const { owner } = await makeProject({ issues });
    expect(await listWaitingFindings(owner, "depot")).toMatchObject({
      trustedAuthors: ["vetbot"],
      held: { count: 220 },
    });
  });

  test("later authors are held, however many they file, until a maintainer accepts one finding or all", async () => {
    const { owner, member } = await makeProject({ issues: [restIssue(1)] });
    await importInto(
      "depot",
      [2, 3, 4].map((number) => by("stranger", number)),
    );
    const [, held] = await findingsOf("depot");
    await expect(getFinding(owner, held.id)).rejects.toMatchObject({ code: "not_found" });
    await expect(acceptFindings(await member("voter"), "depot", { id: held.id })).rejects.toMatchObject({
      code: "forbidden",
    });
    await acceptFindings(owner, "depot", { id: held.id });
    expect(await visibleNumbers()).toEqual([1, 2]);
    await acceptFindings(owner, "depot", { author: "stranger" });
    await importInto("depot", [by("stranger", 5)]);
    expect(await visibleNumbers()).toEqual([1, 2, 3, 4, 5]);
  });

  test("a held issue cannot take a saved page's votes", async () => {
    await importInto("depot", [restIssue(7)]);
    await importInto("depot", issueBody());
    await importInto("depot", [{ ...twin(1), user: { login: "stranger" } }]);
    expect(await visibleNumbers()).toEqual([7, null]);
  });
});

test("reaction counts are kept as counts, and make no votes", async () => {
  const { ids, owner } = await makeProject({ issues: [restIssue(1, { reactions: { "-1": 3 } })] });
  expect(await findingsOf("depot")).toMatchObject([{ status: "unreviewed", reactionCounts: { bug: 3 } }]);
  expect(await getFinding(owner, ids[0])).toMatchObject({ reactionCounts: null });
});

test("NUL and half a surrogate pair do not fail the batch", async () => {
  const issue = restIssue(1, { title: "\0", labels: ["\ud800"], finding: { code: "// \0\ud800\n" } });
  await importInto("depot", [issue]);
  expect(await findingsOf("depot")).toMatchObject([{ snippet: "// \uFFFD\uFFFD\n" }]);
});

test("an import that is cut off can be run again", async () => {
  const issues = restIssues(450);
  async function* chunks() {
    yield Buffer.from(jsonLines(issues.slice(0, 300)));
    throw new Error("cut off");
  }
  const file = { name: "issues.jsonl", size: null, chunks: chunks() };
  await expect(
    importFiles(await ownerCaller(), { slug: "depot", confirmsPublic: false }, [file]),
  ).rejects.toThrow("cut off");
  expect(await importInto("depot", issues)).toMatchObject({ created: 250, unchanged: 200 });
});

test("two imports at once make each finding once", async () => {
  await Promise.all([1, 2].map(() => importInto("depot", restIssues(20))));
  expect(await findingsOf("depot")).toHaveLength(20);
});

test("a wrong file leaves no project behind", async () => {
  expect((await importInto("depot", "<html>")).failed).toHaveLength(1);
  expect(await findProject({ slug: "depot" })).toBeNull();
});

test("only a maintainer imports, and into a public project only after confirming it", async () => {
  const { member } = await makeProject({ isPublic: true });
  const target = { slug: "depot", confirmsPublic: true };
  await expect(importFiles(await member("expert-1", "expert"), target, [fileOf("")])).rejects.toMatchObject({
    code: "forbidden",
  });
  await expect(importInto("depot", [restIssue(9)])).rejects.toMatchObject({ code: "conflict" });
});

test("a batch that the database refuses fails the import, keeps those before it, and is followed by none", async () => {
  const run = (statement) => connection().pool.query(`ALTER TABLE "Finding" ${statement}`);
  await run("ADD CONSTRAINT refused CHECK (number <> 250)");
  onTestFinished(() => run("DROP CONSTRAINT refused"));
  await expect(importInto("depot", restIssues(700))).rejects.toThrow("refused");
  expect(await db().finding.count()).toBe(200);
});
