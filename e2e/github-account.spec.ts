import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { ensureLocalReviewer } from "@/lib/db/people/reviewers";
import { importTracker } from "@/lib/sync/import-tracker";
import { issueBody, loopOf } from "@/test/issues";
import { expect, expectAccessible, openReview, signIn, test } from "./support/fixtures";
import { banner, expectFinding } from "./support/reviewing";

/** The fake GitHub outlives a test, so each names a tracker and a login of its own. */
async function importIssues(github, name) {
  const tracker = github.addRepository(`example/${name}`);
  const issues = [1, 2, 3].map((number) => tracker.addIssue({ body: issueBody({ code: loopOf(number) }) }));
  github.addUser(name);
  await importTracker(await ownerCaller(), { source: tracker.name, slug: "depot", confirmsPublic: true });
  return { issues, reactions: () => issues.flatMap((issue) => issue.reactionsOf(name)) };
}

async function chooseOnGithub(page, login) {
  await page.getByRole("button", { name: /^Sign in with GitHub/ }).click();
  await page.getByRole("button", { name: login }).click();
}

test("a revoked token is told on every page, with a button that mends it", async ({ page, github }) => {
  const { reactions } = await importIssues(github, "revoker");
  await page.goto("/sign-in");
  await chooseOnGithub(page, "revoker");
  await page.waitForURL("/");
  await openReview(page, "/p/depot/review");
  github.revokeTokens("revoker");
  await page.keyboard.press("1");
  await expectFinding(page, 2);
  await page.keyboard.press("2");
  await expect(banner(page)).toContainText("2 votes have not reached GitHub.");
  await expectAccessible(page);

  await page.getByRole("link", { name: "Leaderboard" }).click();
  await page.waitForURL("/p/depot/leaderboard");
  await chooseOnGithub(page, "revoker");
  await page.waitForURL("/p/depot/leaderboard");
  await expect.poll(reactions).toEqual(["THUMBS_DOWN", "THUMBS_UP"]);
  await expect(banner(page)).toBeHidden();
});

test("the notice of a refused vote goes once the vote has arrived", async ({ page, github }) => {
  const { issues, reactions } = await importIssues(github, "patient");
  await page.goto("/sign-in");
  await chooseOnGithub(page, "patient");
  await page.waitForURL("/");
  await openReview(page, "/p/depot/review");
  issues[0].isLocked = true;
  await page.keyboard.press("1");
  await banner(page).getByRole("link", { name: "Show the finding" }).click();
  await expect(page.getByText("The issue is locked.")).toHaveCount(2);
  issues[0].isLocked = false;
  await page.getByRole("button", { name: "Try now" }).click();
  await expect.poll(reactions).toEqual(["THUMBS_DOWN"]);
  await expect(page.getByText("The issue is locked.")).toHaveCount(0);
});

test("a local member who signs in with GitHub links the accounts, and has one vote", async ({
  page,
  github,
}) => {
  const { reactions } = await importIssues(github, "linker");
  await ensureLocalReviewer("local");
  await signIn(page, "local");
  const { id } = await db().finding.findFirst({ where: { number: 1 } });
  await openReview(page, `/p/depot/findings/${id}`);
  await page.keyboard.press("1");
  await page.getByRole("link", { name: /^Sign in with GitHub/ }).click();
  await chooseOnGithub(page, "linker");
  await expect(page.getByText("a local account with 1 vote")).toBeVisible();
  await expectAccessible(page);

  // The offer follows someone who walks away from it.
  await page.goto(`/p/depot/findings/${id}`);
  await banner(page).getByRole("link").click();
  expect(reactions()).toEqual([]);
  await page.getByLabel("My earlier votes become public reactions").check();
  await page.getByRole("button", { name: "Link the accounts" }).click();
  await expect(page.getByRole("list", { name: "Votes" }).getByRole("listitem")).toHaveText([/Bug.*@linker/]);
  await expect(banner(page)).toBeHidden();
  await expect.poll(reactions).toEqual(["THUMBS_DOWN"]);
});
