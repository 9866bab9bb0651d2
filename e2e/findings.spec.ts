import { text } from "node:stream/consumers";
import { castVote } from "@/lib/review/cast-vote";
import { restIssue, restIssues } from "@/test/issues";
import { makeProject } from "@/test/site";
import { expect, expectAccessible, signIn, test } from "./support/fixtures";

const rowsOf = (page) => page.getByRole("list", { name: "Findings" }).getByRole("listitem");

test("filters, search and sort live in the URL, and carry over to the export and the queue", async ({
  page,
}) => {
  const closure = { message: "range-loop variable crate used in defer or goroutine at line 11" };
  const issues = [
    ...restIssues(55),
    restIssue(56, { finding: { ...closure, path: "=cmd.go" } }),
    restIssue(57, { finding: closure }),
  ];
  await makeProject({ issues });
  await signIn(page);
  await page.goto("/p/depot");
  await expect(rowsOf(page)).toHaveCount(25);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Next page" }).click();
  await expect(rowsOf(page).first()).toContainText("#26");
  await page.getByRole("link", { name: "Next page" }).click();
  await expect(rowsOf(page)).toHaveCount(7);

  await page.getByRole("link", { name: "closure 2" }).click();
  await page.waitForURL("/p/depot?kind=closure");
  await page.getByLabel("Sort by").selectOption("newest");
  await expect(rowsOf(page)).toContainText(["#57", "#56"]);
  await page.getByRole("searchbox").fill("SHELF56");
  await page.keyboard.press("Enter");
  await page.waitForURL("/p/depot?kind=closure&q=SHELF56&sort=newest");
  await expect(rowsOf(page)).toContainText(["#56"]);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "CSV" }).click(),
  ]);
  const csv = await text(await download.createReadStream());
  expect(csv).toContain(",'=cmd.go,");
  expect(csv).not.toContain("shelf57");
  await page.getByRole("link", { name: "Review these" }).click();
  await expect(page.getByRole("link", { name: "issue #56" })).toBeVisible();
});

test("a filter with many values shows the commonest and the chosen one, and the rest when asked", async ({
  page,
}) => {
  const issues = [...Array(9).keys()].map((index) =>
    restIssue(index + 1, { finding: { repository: `example/depot-${index + 1}` } }),
  );
  await makeProject({ issues, isPublic: true });
  await page.goto("/p/depot");
  const repositories = page
    .getByRole("navigation", { name: "Filters" })
    .getByRole("link", { name: /^example/ });
  await expect(repositories).toHaveCount(6);
  await page.getByRole("button", { name: "Show 3 more" }).click();
  await repositories.nth(8).click();
  await expect(rowsOf(page)).toContainText(["#9"]);
  await page.getByRole("button", { name: "Show fewer" }).click();
  await expect(repositories).toHaveCount(7);
});

test("a link opens in this page without loading it again, or with a modifier in a new tab", async ({
  page,
  context,
}) => {
  const { ids } = await makeProject({ isPublic: true });
  await page.goto("/p/depot", { waitUntil: "networkidle" });
  await page.evaluate(() => Object.assign(window, { isSameDocument: true }));
  const link = page.getByRole("link", { name: "stock/crates.go:11" }).first();
  const [tab] = await Promise.all([
    context.waitForEvent("page"),
    link.click({ modifiers: ["ControlOrMeta"] }),
  ]);
  await tab.waitForURL(`/p/depot/findings/${ids[0]}`);
  await expect(page).toHaveURL("/p/depot");

  await link.click();
  await page.waitForURL(`/p/depot/findings/${ids[0]}`);
  expect(await page.evaluate("window.isSameDocument")).toBe(true);
});

test("a stranger sees settled verdicts and no others", async ({ page }) => {
  const { ids, member, owner } = await makeProject({ isPublic: true });
  await castVote(owner, ids[0], { verdict: "bug" });
  await castVote(await member("voter"), ids[1], { verdict: "mitigated" });
  await page.goto("/p/depot");
  await expect(rowsOf(page).first()).toContainText("Bugby experts");
  await expect(page.getByRole("main")).not.toContainText("Mitigated");
  await page.getByRole("link", { name: "stock/crates.go:11" }).first().click();
  await expect(page.getByRole("link", { name: "Sign in to vote" })).toBeVisible();
  await expectAccessible(page);
});

test("empty, mistaken, refused and missing pages say so", async ({ page }) => {
  await makeProject({ isPublic: true });
  const pages = {
    "/p/depot?q=absent": "No finding matches",
    "/p/depot?status=fine": "This address has a mistake. status: must be one of unreviewed, open",
    "/p/depot/review": "Sign in to see this page",
    "/p/absent": "This page is private, or does not exist.",
    "/absent": "There is no such page",
    "/login/spent": "This link has expired",
    "/invite/spent": "This invitation has expired",
  };
  for (const [path, message] of Object.entries(pages)) {
    await page.goto(path);
    await expect(page.getByRole("main")).toContainText(message);
    await expectAccessible(page);
  }
});
