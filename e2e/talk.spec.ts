import { db } from "@/lib/db/engine/client";
import { castVote } from "@/lib/review/cast-vote";
import { ruleOnFinding } from "@/lib/review/rule-on-finding";
import { postComment } from "@/lib/review/threads/write-comment";
import { importLog } from "@/test/runs";
import { at, sarifResult } from "@/test/sarif";
import { makeProject } from "@/test/site";
import { expect, expectAccessible, openReview, signIn, test } from "./support/fixtures";
import { expectToFitAPhone, region } from "./support/pages";
import { startReviewing, storedVotes, strip } from "./support/reviewing";

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const comments = (page) => page.getByRole("list", { name: "Comments" }).getByRole("listitem");

test("a mention leads from the inbox to a thread, which opens with a vote and loses no draft", async ({
  page,
}) => {
  const { ids, member } = await makeProject();
  const [ann] = [await member("Ann Lee"), await member("bob")];
  const { startLine } = await db().finding.findUnique({ where: { id: ids[0] } });
  await castVote(ann, ids[0], { verdict: "bug" });
  await postComment(ann, ids[0], { body: "@bob it is **kept**\n# Proof", line: startLine });
  await signIn(page, "bob");
  await page.getByRole("link", { name: "Inbox, 1 unread" }).click();
  const item = page.getByRole("list", { name: "Inbox" }).getByRole("listitem");
  await expect(item).toContainText(/Ann Lee.*mentioned you.*New.*hidden until you vote/);
  expect(await page.content()).not.toContain("it is");
  await item.getByRole("link").click();
  await expect(region(page, "Thread")).toContainText("Hidden until you vote");
  await page.keyboard.press("2");
  await expect(comments(page).locator("strong")).toHaveText("kept");
  await expect(page.getByRole("link", { name: "Inbox", exact: true })).toBeVisible();
  await button(page, `line ${startLine}`).click();
  await expect(region(page, "Code").locator(`[data-line="${startLine}"]`)).toHaveAttribute("aria-current");

  await page.keyboard.press("r");
  await page.keyboard.type("m1 use, says @a");
  await expect(button(page, "@Ann Lee")).toBeVisible();
  await expectAccessible(page);
  for (const key of ["Tab", "3", "Enter"]) await page.keyboard.press(key);
  await button(page, `Point at line ${startLine}`).click();
  await page.route("**/comments", (route) => route.abort());
  await page.keyboard.press("Control+Enter");
  await expect(region(page, "Thread").getByRole("alert")).toContainText("Not saved");
  await page.unroute("**/comments");
  await page.reload();
  await expect(page.getByLabel("New comment")).toHaveValue("1 use, says @Ann Lee ");
  await button(page, "Comment").click();
  await expect(page.getByRole("tab", { name: "Thread (2)" })).toBeVisible();
  await expect(page.getByLabel("New comment")).toHaveValue("");
  expect(await storedVotes()).toContainEqual([1, "mitigated"]);

  await button(page, "Edit").click();
  await page.getByLabel("Your comment").fill("One use");
  await button(page, "Save").click();
  await expect(comments(page).last()).toContainText(new RegExp(`edited.*line ${startLine}.*One use`));
  await button(page, "Delete").click();
  await button(page, "Delete the comment").click();
  await expect(comments(page)).toHaveCount(1);

  await page.getByRole("link", { name: "Inbox" }).click();
  await expect(item).toContainText("@bob it is kept");
  await expect(item).not.toContainText("New");
});

test("in the queue, the last finding's thread opens with its results, and comments are rate-limited", async ({
  page,
}) => {
  const { ids } = await startReviewing(page);
  await page.keyboard.press("1");
  await strip(page)
    .getByRole("button", { name: /Results|1 vote/ })
    .click();
  await page.getByLabel("New comment").pressSequentially("2 or 3?");
  await page.keyboard.press("Control+Enter");
  await expect(comments(page)).toContainText("2 or 3?");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(strip(page)).toContainText("1 vote, 1 comment");
  expect(await storedVotes()).toEqual([[1, "bug"]]);

  // Enough to pass the limit even if a new minute begins.
  const statuses = new Set();
  for (let turn = 0; turn < 42; turn++)
    statuses.add(
      (await page.request.post(`/api/v1/findings/${ids[0]}/comments`, { data: { body: "+1" } })).status(),
    );
  expect(statuses).toEqual(new Set([200, 429]));
});

test("a ruling is in the inbox and the log, and names its maker", async ({ page }) => {
  const { ids, member, owner } = await makeProject();
  await castVote(owner, ids[0], { verdict: "mitigated" });
  await ruleOnFinding(await member("lead", "maintainer"), ids[0], { verdict: "bug", reason: "It is kept." });
  await signIn(page);
  await page.goto("/inbox");
  await expect(page.getByRole("main")).toContainText(/lead.*ruled Bug, against your vote.*It is kept\./);
  await expect(page.getByRole("link", { name: "Inbox, 1 unread" })).toBeVisible();
  await expectAccessible(page);
  await expectToFitAPhone(page);
  await button(page, "Mark all as read").click();
  await expect(page.getByRole("link", { name: "Inbox", exact: true })).toBeVisible();

  await page.goto("/p/depot/settings/log");
  const entry = page.getByRole("listitem").filter({ hasText: "Ruling on" });
  await expect(entry).toContainText(/none → Bug.*By lead/);
  await expectAccessible(page);
  await entry.getByRole("link").click();
  await expect(region(page, "Results")).toContainText(/ruled Bug It is kept\..*By lead.*UTC/);
});

test("the project menu closes, and a finding with no code offers no names", async ({ page }) => {
  await importLog([sarifResult({ locations: [at("a.py", 1)] })]);
  await signIn(page);
  await openReview(page, "/p/depot/review");
  await expect(page.getByText("This finding quotes no code")).toBeVisible();
  await expect(page.getByText("Choose any name")).toHaveCount(0);
  await expect(page.getByRole("tab", { name: "Definition" })).toHaveCount(0);

  const menu = page.getByRole("navigation", { name: "Projects" });
  for (const close of [
    () => page.keyboard.press("Escape"),
    () => page.getByText("This finding quotes no code").click(),
    () => menu.getByRole("link", { name: "depot" }).click(),
  ]) {
    await page.getByRole("banner").locator("summary").click();
    await expect(menu).toBeVisible();
    await close();
    await expect(menu).toBeHidden();
  }
});
