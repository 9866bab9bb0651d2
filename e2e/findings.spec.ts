import { text } from "node:stream/consumers";
import { castVote } from "@/lib/review/cast-vote";
import { resultsOf } from "@/test/audits";
import { restIssue, restIssues } from "@/test/issues";
import { importLog } from "@/test/runs";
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
  await expect(page.getByRole("navigation", { name: "Pages" })).toContainText("51–57 of 57");
  await page.getByRole("link", { name: "Previous page" }).click();
  await expect(rowsOf(page).first()).toContainText("#26");

  await page.getByRole("link", { name: "closure 2" }).click();
  await page.waitForURL("/p/depot?kind=closure");
  await page.getByLabel("Sort by").selectOption("newest");
  await expect(rowsOf(page)).toContainText(["#57", "#56"]);
  await page.getByRole("searchbox").fill("SHELF56");
  await page.keyboard.press("Enter");
  await page.waitForURL("/p/depot?kind=closure&q=SHELF56&sort=newest");
  await expect(rowsOf(page)).toHaveText([/#56 · example\/depot · VetBot closure/]);
  await expect(page.getByRole("searchbox")).toBeFocused();
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("");
  await page.goForward();
  await expect(page.getByRole("searchbox")).toHaveValue("SHELF56");

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "CSV, with results withheld" }).click(),
  ]);
  const csv = await text(await download.createReadStream());
  expect(csv).toContain(",'=cmd.go,");
  expect(csv).not.toContain("shelf57");
  await page.getByRole("link", { name: "Review these: 1 waiting" }).click();
  await expect(page.getByRole("link", { name: "issue #56" })).toBeVisible();
});

test("filters take several values, exclusions and globs, and an unknown one is named", async ({ page }) => {
  await importLog([
    ...resultsOf("B101", 3, "tests/a_test.go"),
    ...resultsOf("B602", 2),
    ...resultsOf("G304", 1),
  ]);
  await signIn(page);
  await page.goto("/p/depot?knid=B101");
  await expect(page.getByRole("main")).toContainText("“knid” is not a filter, and is ignored.");
  await page.getByRole("link", { name: "B101 3" }).click();
  await page.waitForURL("/p/depot?kind=B101");
  await page.getByRole("link", { name: "G304 1" }).click();
  await expect(rowsOf(page)).toHaveCount(4);
  await page.getByRole("link", { name: "exclude Kind: G304" }).click();
  await page.waitForURL("/p/depot?kind=B101&not-kind=G304");
  await page.getByLabel("Path").fill("tests/**");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("link", { name: "Remove the filter Path: tests/**" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Review these: 3, all out of scope" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("a_test.go");

  for (const route of ["findings", "next", "export"]) {
    const answer = await page.request.get(`/api/v1/projects/depot/${route}?kind=B602&kind=G304&é=1&knid=2`);
    expect([answer.status(), answer.headers()["vetboard-unknown-filters"]]).toEqual([200, "%C3%A9, knid"]);
  }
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
