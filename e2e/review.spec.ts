import { weighScripts } from "@/bench/review-screen";
import { db } from "@/lib/db/engine/client";
import { castVote } from "@/lib/review/cast-vote";
import { ruleOnFinding } from "@/lib/review/rule-on-finding";
import { dotGraph, loopOf, restIssue } from "@/test/issues";
import { makeProject } from "@/test/site";
import { expect, expectAccessible, openReview, signIn, test } from "./support/fixtures";
import { expectFinding, startReviewing, storedVotes, strip } from "./support/reviewing";

test("a reviewer does the whole job by keyboard", async ({ page }) => {
  await startReviewing(page);
  await expectAccessible(page);
  for (const key of ["n", "d", "c"]) await page.keyboard.press(key);
  await page.keyboard.type("kept 2 times");
  for (const key of ["Enter", "1"]) await page.keyboard.press(key);
  for (const [number, key] of [
    [2, "2"],
    [3, "u"],
    [2, "3"],
    [3, "s"],
    [4, "t"],
    [5, "q"],
  ]) {
    await expectFinding(page, number);
    await page.keyboard.press(key);
  }
  await expect(page.getByText("This sitting: 2 votes, 2 skipped.")).toBeVisible();
  await expect.poll(storedVotes).toEqual([
    [1, "bug", "kept 2 times", 11],
    [2, "desirable"],
  ]);
  await expect.poll(() => db().visit.count({ where: { cannotTell: true } })).toBe(1);
  await expectAccessible(page);

  await page.keyboard.press("q");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keys" })).toBeVisible();
  await expectAccessible(page);
  for (const key of ["1", "Escape"]) await page.keyboard.press(key);
  await expectFinding(page, 5);
  await page.keyboard.press("s");
  await expect(page.getByText("You skipped crates.go")).toBeVisible();
  await page.getByRole("button", { name: "Bring back what I skipped" }).click();
  await expectFinding(page, 3);
});

test("the review screen loads under 220 KB of JavaScript", async ({ page }) => {
  await startReviewing(page);
  const kilobytes = await weighScripts(page);
  expect(kilobytes).toBeGreaterThan(0);
  expect(kilobytes).toBeLessThan(220);
});

test("a held key and a double click each cast one vote", async ({ page }) => {
  await startReviewing(page);
  await page.keyboard.down("1");
  await expectFinding(page, 2);
  for (const _ of [1, 2, 3]) await page.keyboard.down("1");
  await page.keyboard.up("1");
  await page.getByRole("button", { name: /^Mitigated/ }).dblclick();
  await expectFinding(page, 3);
  await expect.poll(storedVotes).toEqual([
    [1, "bug"],
    [2, "mitigated"],
  ]);
});

test("after a click, Space, PageDown and the arrows scroll the code, and the graph picker takes no vote key", async ({
  page,
}) => {
  const long = (number) => `${loopOf(number)}${"keep()\n".repeat(200)}`;
  const evidence = dotGraph({ keep: ["start"], start: [] }).repeat(2);
  await startReviewing(
    page,
    [1, 2, 3, 4].map((number) => restIssue(number, { finding: { code: long(number), evidence } })),
  );
  const scrolled = () => page.getByRole("region", { name: "Code" }).evaluate((code) => code.scrollTop);
  async function expectToScroll(...keys) {
    for (const key of keys) {
      const before = await scrolled();
      await page.keyboard.press(key);
      await expect.poll(scrolled).toBeGreaterThan(before);
    }
  }
  await page.getByRole("button", { name: /^Bug/ }).click();
  await expectFinding(page, 2);
  await page.keyboard.press("Enter");
  await expectToScroll("Space", "PageDown", "ArrowDown");

  await page.getByRole("button", { name: /^Mitigated/ }).press("Space");
  await expectFinding(page, 3);
  await expectToScroll("Space");

  const picker = page.getByRole("combobox", { name: "Graph" });
  await picker.selectOption({ index: 1 });
  await expectToScroll("ArrowDown");
  await picker.press("3");
  await expect.poll(storedVotes).toEqual([
    [1, "bug"],
    [2, "mitigated"],
    [3, "desirable"],
  ]);
});

test("a slip that is undone at once is not the vote that is scored, and one undone after its results is", async ({
  page,
}) => {
  await startReviewing(page);
  // The results wait for a timer, which then cannot fire unasked.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  await page.keyboard.press("1");
  await expect(strip(page).getByRole("button", { name: "Results" })).toBeVisible();
  await page.keyboard.press("u");
  await expectFinding(page, 1);
  await page.keyboard.press("2");
  await expect
    .poll(() => db().vote.findFirst())
    .toMatchObject({ verdict: "mitigated", firstVerdict: "mitigated" });

  await page.clock.resume();
  await expect(strip(page)).toContainText("leans to Mitigated");
  await page.keyboard.press("u");
  await expect(page.getByText("Your first vote, Mitigated, is the one that is scored.")).toBeVisible();
});

test("“cannot tell” shows to its author until they vote", async ({ page }) => {
  await startReviewing(page);
  await page.keyboard.press("t");
  await expect.poll(() => db().visit.count({ where: { cannotTell: true } })).toBe(1);
  await page.getByRole("link", { name: "Findings", exact: true }).click();
  await page.getByRole("listitem").filter({ hasText: "You could not tell" }).getByRole("link").click();
  await expect(page.getByText("You said that you cannot tell.")).toBeVisible();
  await page.keyboard.press("1");
  await expect(page.getByText("You said that you cannot tell.")).toBeHidden();
});

test("others' votes are withheld until you vote, and then one key away with the copies", async ({ page }) => {
  const twin = restIssue(2, { finding: { code: loopOf(1), path: "fork/crates.go" } });
  const { ids, member } = await makeProject({ issues: [restIssue(1), twin], isPublic: true });
  await castVote(await member("earlier"), ids[0], { verdict: "bug", reason: "The shelf keeps it." });
  await member("voter");
  await signIn(page, "voter");
  await openReview(page, "/p/depot/review");
  expect(await page.content()).not.toMatch(/The shelf keeps it|earlier|suggestion/);

  await page.keyboard.press("1");
  await expect(page.getByRole("region", { name: "Previous finding" })).toContainText(
    /leans to Bug.*2 votes, 1 copy/,
  );
  await page.keyboard.press("v");
  await expect(page.getByRole("dialog")).toContainText(
    /earlier.*weight ×.*The shelf keeps it\..*fork\/crates\.go:11/,
  );
  await expectAccessible(page);
});

test("on its own page a vote can be changed and withdrawn, and asking to see results is recorded", async ({
  page,
}) => {
  const { ids } = await startReviewing(page);
  await openReview(page, `/p/depot/findings/${ids[0]}`);
  await page.getByRole("tab", { name: "Results" }).click();
  await page.getByRole("button", { name: "Show them anyway" }).click();
  await expect(page.getByText("Vetboard's reading", { exact: true })).toBeVisible();
  await page.keyboard.press("1");
  await page.keyboard.press("2");
  await expect(page.getByRole("list", { name: "Votes" })).toContainText("Mitigated");
  await expect(page.getByRole("button", { name: /^Mitigated/ })).toHaveAttribute("aria-pressed", "true");
  expect(await db().vote.findFirst()).toMatchObject({ verdict: "mitigated", firstWasBlind: false });
  await page.getByRole("button", { name: "Withdraw my vote" }).click();
  await expect.poll(storedVotes).toEqual([]);
});

test("Back leads to the next finding, and not to one that was voted on", async ({ page }) => {
  await startReviewing(page);
  await page.keyboard.press("1");
  await expectFinding(page, 2);
  await page.keyboard.press("1");
  await expect.poll(storedVotes).toHaveLength(2);
  await page.getByRole("link", { name: "Findings", exact: true }).click();
  await expect(page.getByText("You voted Bug")).toHaveCount(2);
  await page.goBack();
  await expectFinding(page, 3);
});

test("Back and Forward show the vote that was just cast", async ({ page }) => {
  await startReviewing(page);
  await page.getByRole("link", { name: "Findings", exact: true }).click();
  await page.getByRole("link", { name: "stock/crates.go:11" }).first().click();
  const mitigated = page.getByRole("button", { name: /^Mitigated/ });
  await mitigated.click();
  await page.goBack();
  await expect(page.getByText("You voted Mitigated")).toBeVisible();
  await page.goForward();
  await expect(mitigated).toHaveAttribute("aria-pressed", "true");
});

test("a dispute shows both experts' reasons, and a maintainer rules", async ({ page }) => {
  const { ids, member, owner } = await makeProject();
  await castVote(await member("expert-1", "expert"), ids[0], { verdict: "bug", reason: "It is kept." });
  await castVote(owner, ids[0], { verdict: "mitigated", reason: "Nothing reads it." });
  await signIn(page);
  await openReview(page, `/p/depot/findings/${ids[0]}`);
  const results = page.getByRole("region", { name: "Results" });
  await expect(results).toContainText(/Disputed.*It is kept\..*Nothing reads it\./);
  await expectAccessible(page);
  await page.getByRole("combobox", { name: "Ruling" }).selectOption("Bug");
  await ruleOnFinding(await member("colleague", "maintainer"), ids[0], { verdict: "mitigated" });
  await page.getByRole("button", { name: "Save the ruling" }).click();
  await expect(results).toContainText(/A maintainer ruled Mitigated.*Another maintainer has just changed/);
  await page.getByRole("button", { name: "Save the ruling" }).click();
  await expect(results).toContainText(/by experts.*A maintainer ruled Bug/);
});

test("the practice round explains each answer, and counts for nothing", async ({ page }) => {
  await page.goto("/practice");
  for (const [index, verdict] of ["Bug", "Bug", "Bug", "Mitigated", "Bug", "Desirable"].entries()) {
    await expect(async () => {
      await page.getByRole("button", { name: new RegExp(`^${verdict}`) }).click();
      await expect(page.getByText(/^Line \d+ decides it\. \w+/)).toBeVisible({ timeout: 1000 });
    }).toPass();
    if (index === 1) await expect(page.getByText("Not quite.")).toBeVisible();
    if (index === 1) await expectAccessible(page);
    await page.getByRole("button", { name: "Next" }).click();
  }
  await expect(page.getByRole("heading", { name: "5 of 6 right" })).toBeVisible();
  expect(await db().vote.count()).toBe(0);
});
