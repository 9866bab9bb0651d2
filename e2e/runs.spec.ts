import { ownerCaller } from "@/lib/accounts/owner";
import { castVote } from "@/lib/review/cast-vote";
import { getFinding } from "@/lib/review/list-findings";
import { analyzeJobs, findingWith, JOBS } from "@/test/shell-calls";
import { expect, expectAccessible, signIn, test } from "./support/fixtures";
import { expectToFitAPhone, region } from "./support/pages";

const PURGE = { purge: '"rm -r " + purge_path' };

test("a run's counts lead to its findings, and a maintainer takes back a mistaken run and changes the default branch", async ({
  page,
}) => {
  await analyzeJobs(JOBS);
  await analyzeJobs({ backup: JOBS.backup }, { commit: "b" });
  await analyzeJobs({ backup: JOBS.backup, ...PURGE }, { commit: "c", branch: "tidy", path: "tasks.py" });
  await signIn(page);
  await page.goto("/p/depot/runs");
  await expectAccessible(page);
  await expectToFitAPhone(page);

  await page.getByRole("link", { name: "1 fixed" }).click();
  await expect(page.getByRole("list", { name: "Findings" })).toContainText(
    /jobs.py:10.*Fixed [\d-]+ by bbbbbbb/,
  );
  await page.getByRole("link", { name: "Runs" }).click();
  await page.getByRole("link", { name: "2 findings reported" }).first().click();
  await page.getByRole("link", { name: "tasks.py:4" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("tasks.py:4");

  await page.setViewportSize({ width: 360, height: 740 });
  for (const tab of await page
    .getByRole("navigation", { name: "Project", exact: true })
    .getByRole("link")
    .all())
    await expect(tab).toBeInViewport({ ratio: 1 });
  await page.getByRole("link", { name: "Runs" }).click();
  await page.getByRole("link", { name: "Remove its findings" }).first().click();
  await expect(page.getByText("1 will be deleted")).toBeVisible();
  await page.getByRole("button", { name: "Remove the findings" }).click();
  await expect(page.getByText("Removed 1 finding.")).toBeVisible();

  await page.getByText("The default is main").click();
  await page.getByLabel("Default branch").selectOption("tidy");
  await page.getByRole("button", { name: "Change" }).click();
  await expect(page.getByText("The default is tidy")).toBeVisible();
});

test("one key confirms a vote, beside what has changed since", async ({ page }) => {
  await analyzeJobs(JOBS);
  const [owner, { id }] = [await ownerCaller(), await findingWith("tar x")];
  await castVote(owner, id, { verdict: "bug", reason: "The path is the user's." });
  await analyzeJobs({ ...JOBS, restore: '"tar xf " + restore_path' }, { commit: "b" });
  await signIn(page);
  await page.goto("/p/depot/review");
  const changes = region(page, "Changes since your vote");
  await expect(changes.getByRole("deletion")).toContainText('"tar x "');
  await expect(changes.getByRole("insertion")).toContainText('"tar xf "');
  await expectAccessible(page);

  await page.keyboard.press("y");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("jobs.py:4");
  await expect(page.getByRole("button", { name: /^Confirm/ })).toBeHidden();
  await expect
    .poll(async () => (await getFinding(owner, id)).votes)
    .toMatchObject([{ verdict: "bug", reason: "The path is the user's." }]);
});
