// What becomes of a vote when the server, the session or the code changes under it.

import { db } from "@/lib/db/engine/client";
import { castVote } from "@/lib/review/cast-vote";
import { loopOf, restIssue } from "@/test/issues";
import { importInto } from "@/test/site";
import { expect, expectAccessible, openReview, signIn, test } from "./support/fixtures";
import { banner, expectFinding, startReviewing, storedVotes, strip } from "./support/reviewing";

async function openFinding(page) {
  const { ids } = await startReviewing(page);
  await openReview(page, `/p/depot/findings/${ids[0]}`);
}

test("a vote that fails to save is shown on every page until it is saved", async ({ page }) => {
  await startReviewing(page);
  await page.route("**/vote", (route) => route.abort());
  await page.keyboard.press("1");
  const alert = banner(page);
  await expect(alert).toContainText("Not saved yet: your vote on crates.go:11");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Findings", exact: true }).click();
  await page.waitForURL("/p/depot");
  await expect(alert).toBeVisible();
  expect(await storedVotes()).toEqual([]);
  await page.unroute("**/vote");
  await expect(alert).toBeHidden();
  expect(await storedVotes()).toEqual([[1, "bug"]]);
});

test("with the server frozen, a finding's page shows its vote as unsaved, and warns before closing", async ({
  page,
  server,
}) => {
  await openFinding(page);
  process.kill(server.pid, "SIGSTOP");
  try {
    await page.getByRole("button", { name: /^Bug/ }).click();
    await expect(page.getByText("Saving…")).toBeVisible();
    await expect(banner(page)).toContainText("The server has not answered.");
    const [warning] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
    expect(warning.type()).toBe("beforeunload");
    await warning.dismiss();
  } finally {
    process.kill(server.pid, "SIGCONT");
  }
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await expect(banner(page)).toBeHidden();
  expect(await storedVotes()).toEqual([[1, "bug"]]);
});

test("a waiting vote is saved for its voter alone, who is told to sign in", async ({ page, context }) => {
  const { member } = await startReviewing(page);
  await member("other");
  await context.clearCookies();
  await page.keyboard.press("1");
  await expect(banner(page)).toContainText("Sign in as voter to save it");

  const tab = await context.newPage();
  await signIn(tab, "other");
  expect((await page.waitForResponse("**/vote")).status()).toBe(401);
  expect(await storedVotes()).toEqual([]);
  await signIn(tab, "voter");
  await expect(banner(page)).toBeHidden();
  expect(await db().vote.findMany({ include: { reviewer: true } })).toMatchObject([
    { reviewer: { name: "voter" } },
  ]);
});

test("undo restores a vote from another tab, and a discarded undo leaves the stored vote on show", async ({
  page,
}) => {
  const { ids, member } = await startReviewing(page);
  await castVote(await member("voter"), ids[0], {
    verdict: "mitigated",
    reason: "Nothing reads it.",
    line: 11,
  });
  await page.keyboard.press("1");
  await expectFinding(page, 2);
  await page.keyboard.press("u");
  await expect(page.getByRole("textbox", { name: "Reason" })).toHaveValue("Nothing reads it.");
  await expect(page.getByRole("button", { name: /^Mitigated/ })).toHaveAttribute("aria-pressed", "true");
  expect(await storedVotes()).toEqual([[1, "mitigated", "Nothing reads it.", 11]]);

  await page.route("**/undo", (route) => route.abort());
  await page.keyboard.press("3");
  await expectFinding(page, 2);
  await page.keyboard.press("u");
  await page.getByRole("button", { name: "Discard it" }).click();
  await expect(strip(page)).toContainText("You voted Desirable Behavior");
  await expectFinding(page, 2);
  expect(await storedVotes()).toEqual([[1, "desirable", "Nothing reads it.", 11]]);
});

test("a reason and a line that are added after voting are kept, however the page is left", async ({
  page,
}) => {
  await openFinding(page);
  const reason = page.getByRole("textbox", { name: "Reason" });
  for (const key of ["1", "n", "d"]) await page.keyboard.press(key);
  await expect.poll(storedVotes).toEqual([[1, "bug", 11]]);

  page.on("dialog", (dialog) => dialog.accept());
  await reason.fill("Before a reload");
  await page.reload();
  await expect.poll(storedVotes).toEqual([[1, "bug", "Before a reload", 11]]);

  await page.getByRole("link", { name: "Findings", exact: true }).click();
  await page.getByRole("link", { name: "stock/crates.go:11" }).first().click();
  await reason.fill("Before Back");
  await page.goBack();
  await expect.poll(storedVotes).toEqual([[1, "bug", "Before Back", 11]]);
});

test("a vote on code that was replaced meanwhile does not count, and the new code is offered", async ({
  page,
}) => {
  await startReviewing(page, [restIssue(1)]);
  await importInto("depot", [restIssue(1, { finding: { code: loopOf(77) } })], { isPublic: true });
  await page.keyboard.press("1");
  await expect(strip(page)).toContainText("Not counted");
  await expect(page.getByRole("region", { name: "Code", exact: true })).toContainText("shelf77");
  expect(await db().vote.findFirst()).toMatchObject({ isStale: true });
  await page.keyboard.press("1");
  await expect.poll(() => db().vote.findFirst()).toMatchObject({ isStale: false });
});
