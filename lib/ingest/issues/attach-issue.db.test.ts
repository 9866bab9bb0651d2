import { beforeEach, expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { alertOf } from "@/lib/db/findings/findings";
import { findProject } from "@/lib/db/projects/projects";
import { writeOwnIssue } from "@/lib/formats/own-issue";
import { castVote } from "@/lib/review/cast-vote";
import { restIssue, TRACKER } from "@/test/issues";
import { importRun, resultAt } from "@/test/runs";
import { findingsOf, importInto } from "@/test/site";
import { attachIssue } from "./attach-issue";
import { trustAuthor } from "./trust";
import { acceptFindings } from "./waiting-findings";

let finding: Awaited<ReturnType<typeof findingsOf>>[number];
const issueBy = (login, number = 7) => restIssue(number, { ...writeOwnIssue(finding), user: { login } });
const attach = () =>
  attachIssue(finding.id, { tracker: TRACKER, number: 7, author: "Publisher", ...writeOwnIssue(finding) });
const expectOneWithIssue = async () =>
  expect(await findingsOf("depot")).toMatchObject([{ id: finding.id, number: 7, voteCount: 1, revision: 1 }]);

beforeEach(async () => {
  await importRun([resultAt(10)]);
  [finding] = await findingsOf("depot");
  await castVote(await ownerCaller(), finding.id, { verdict: "bug" });
});

test("an attached issue imports again unchanged, and later runs still match its finding", async () => {
  await attach();
  await attach();
  await importInto("depot", [issueBy("publisher")]);
  expect(await importRun([resultAt(20)])).toMatchObject({ created: 0, updated: 1 });
  expect(await importInto("depot", [issueBy("publisher")])).toMatchObject({ unchanged: 1 });
  await expectOneWithIssue();
  expect((await findingsOf("depot"))[0].startLine).toBe(20);
});

test("an issue by a trusted author joins its finding when it is first met", async () => {
  await trustAuthor(finding.projectId, "publisher");
  expect(await importInto("depot", [issueBy("publisher")])).toMatchObject({ created: 0, updated: 1 });
  await expectOneWithIssue();
});

test("an issue that a sweep met before it was attached makes no second finding", async () => {
  await importInto("depot", [issueBy("publisher")]);
  await attach();
  await expectOneWithIssue();
});

test("a stranger's copy is held, takes nothing, and earns no trust even at the first import", async () => {
  await importInto("depot", [issueBy("stranger", 1), issueBy("stranger", 2)]);
  expect(await findingsOf("depot")).toMatchObject([
    { admission: "held" },
    { admission: "held" },
    { id: finding.id, number: null },
  ]);
  expect((await findProject({ slug: "depot" })).trustedAuthors).toEqual([]);
  expect(await importRun([resultAt(10)])).toMatchObject({ unchanged: 1 });
});

test("a held issue joins its finding when a maintainer accepts it", async () => {
  await importInto("depot", [issueBy("publisher")]);
  const [held] = await findingsOf("depot");
  await acceptFindings(await ownerCaller(), "depot", { id: held.id });
  await expectOneWithIssue();
});

test("a second issue is refused", async () => {
  await attach();
  await expect(
    attachIssue(finding.id, { tracker: TRACKER, number: 8, title: "", body: "" }),
  ).rejects.toMatchObject({ code: "conflict" });
});

test("in another project the issue gives the same finding, which a run there matches", async () => {
  await importInto("other", [issueBy("publisher")]);
  expect(alertOf((await findingsOf("other"))[0])).toEqual(alertOf(finding));
  expect(await importRun([resultAt(10)], {}, "other")).toMatchObject({ created: 0, unchanged: 1 });
});
