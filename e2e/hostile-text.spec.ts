import { db } from "@/lib/db/engine/client";
import { castVote } from "@/lib/review/cast-vote";
import { restIssue, restIssues } from "@/test/issues";
import { codeFlow, sarifLog, sarifResult } from "@/test/sarif";
import { findingsOf, importInto, makeProject } from "@/test/site";
import { expect, openReview, signIn, test } from "./support/fixtures";

const MARKUP = `</script></title></textarea>"'><b id=injected>bold</b>`;

test("markup in any field of an issue, a SARIF log, a reason or a login stays text", async ({ page }) => {
  const finding = {
    message: MARKUP,
    path: "<b id=injected>.go",
    code: `for _, v := range vs {\n\tkeep(&v, \`${MARKUP}\`)\n}\n`,
  };
  const issues = [
    restIssue(1, { finding, labels: [MARKUP] }),
    ...restIssues(3).slice(1),
    restIssue(4, { title: MARKUP, finding, user: { login: MARKUP } }),
  ];
  const { member, owner } = await makeProject({ issues, isPublic: true });
  const rules = [{ id: MARKUP, help: { text: MARKUP }, helpUri: "javascript:document.write(1)" }];
  const result = sarifResult({
    ruleId: MARKUP,
    message: { text: MARKUP },
    codeFlows: [codeFlow([MARKUP, "a.py", 1], ["end", "a.py", 2])],
  });
  await importInto("depot", JSON.stringify(sarifLog([result], { name: MARKUP, rules })), { isPublic: true });
  const voter = await member("voter");
  await db().reviewer.update({ where: { id: voter.reviewer.id }, data: { name: MARKUP } });
  const ids = (await findingsOf("depot"))
    .filter(({ message, admission }) => message === MARKUP && admission === "accepted")
    .map(({ id }) => id);
  expect(ids).toHaveLength(2);
  for (const id of ids)
    for (const caller of [voter, owner]) await castVote(caller, id, { verdict: "bug", reason: MARKUP });

  await signIn(page);
  const expectInert = async () => {
    await expect(page.getByRole("main")).toContainText(MARKUP);
    await expect(page.locator("#injected, [href^='javascript:']")).toHaveCount(0);
  };
  for (const path of [
    "",
    `?q=${encodeURIComponent(MARKUP)}`,
    "/report",
    "/leaderboard",
    `/reviewers/${voter.reviewer.id}`,
    "/settings",
  ]) {
    await page.goto(`/p/depot${path}`);
    await expectInert();
  }
  for (const id of ids) {
    await openReview(page, `/p/depot/findings/${id}`);
    for (const tab of await page.getByRole("tab").all()) await tab.click().then(expectInert);
  }
});
