import fs from "node:fs";
import zlib from "node:zlib";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { loadSample } from "@/lib/ingest/sample/load-sample";
import { castVote } from "@/lib/review/cast-vote";
import { restIssue, restIssues } from "@/test/issues";
import { makeProject } from "@/test/site";
import { expect, expectAccessible, signIn, test } from "./support/fixtures";
import { downloaded, expectToFitAPhone, region } from "./support/pages";

test("a maintainer reads the answer, extends the audit, downloads reports and follows figures", async ({
  page,
}) => {
  await loadSample(await ownerCaller());
  await signIn(page);
  await page.goto("/p/sample/report");
  await expect(
    page.getByRole("heading", { name: /^About \d+ of \d+ findings are real bugs$/ }),
  ).toBeInViewport();
  await expect(page.getByRole("img", { name: /^Findings over time/ })).toBeVisible();
  await expectAccessible(page);
  await expectToFitAPhone(page);

  await page.getByLabel("How many").fill("5");
  await page.getByRole("button", { name: "Draw more" }).click();
  await expect(region(page, "The audit")).toContainText("Drew 5 findings.");
  await expect(page.getByRole("list", { name: "Rounds" }).getByRole("listitem").first()).toContainText(
    "5 findings from all findings",
  );

  expect(await downloaded(page, "Report for example/depot-fork")).toMatch(/^# \d+ confirmed bugs? in/);
  expect(await downloaded(page, "Votes as CSV")).toMatch(/^item,reviewer,label,expert\n\w+,simulated:/);

  const [progress, trust] = [region(page, "Progress"), region(page, "How far the verdicts can be trusted")];
  for (const link of [
    region(page, "The answer").getByRole("link", { name: /loops$/ }),
    progress.getByRole("row", { name: /^Bug/ }).getByRole("link"),
    progress
      .getByRole("row", { name: /^\d{4}-/ })
      .nth(9)
      .getByRole("link")
      .first(),
    trust.getByRole("row", { name: /^95–100%/ }).getByRole("link"),
    trust.getByRole("link", { name: /^\d+ findings$/ }),
  ]) {
    await page.goto("/p/sample/report");
    await page.getByText("Progress over time, as a table").click();
    const count = Number.parseInt(await link.textContent(), 10);
    await link.click();
    await expect(page.getByRole("heading", { name: `${count} findings`, exact: true })).toBeVisible();
  }
});

test("a stranger reads a private project's published copy until it is withdrawn", async ({
  page,
  request,
}) => {
  await loadSample(await ownerCaller());
  await signIn(page);
  await page.goto("/p/sample/report");
  await page.getByRole("button", { name: "Publish a copy" }).click();
  await expect(region(page, "Publish").getByRole("alert")).toContainText("Tick the box");
  await page.getByRole("checkbox", { name: /This project is private/ }).check();
  await page.getByRole("button", { name: "Publish a copy" }).click();
  await page.waitForURL("/published/*");
  const address = page.url();
  await page.goBack();
  await expect(page.getByRole("list", { name: "Published copies" })).toContainText(address.split("/").at(-1));
  await page.goto(address);

  await page.context().clearCookies();
  await page.reload();
  await expect(page.getByRole("heading", { name: /are real bugs$/ })).toBeVisible();
  await expect(page.getByRole("main").getByRole("link")).toHaveText(Array(7).fill(/\.csv$/));
  expect(await downloaded(page, "votes.csv")).toMatch(/^item,reviewer,label\n\w+,reviewer-\d+,/);
  await expectAccessible(page);
  await expectToFitAPhone(page);

  await expect(region(page, "Cite it")).toContainText(address);
  await expect(page.getByText("Withdraw…")).toBeHidden();

  // A copy as the first release stored it.
  const released = zlib.gunzipSync(fs.readFileSync("test/releases/0.1.0/site.backup")).toString();
  const { report } = JSON.parse(released.split("\n").find((line) => line.includes('"report":')));
  await db().publication.updateMany({ data: { report } });
  await page.reload();
  await expect(page.getByRole("heading", { name: "About 30 of 59 findings are real bugs" })).toBeVisible();
  await expect(region(page, "Scope and method")).toContainText("from the audit alone");
  await expect(page.getByRole("main").getByRole("link")).toHaveText(Array(5).fill(/\.csv$/));
  await expect(page.getByRole("main")).not.toContainText(/NaN|undefined|--rounds/);

  await signIn(page);
  await page.goto(address);
  await page.getByText("Withdraw…").click();
  await page.getByRole("button", { name: "Withdraw this copy" }).click();
  await page.waitForURL("/p/sample/report");
  await expect(page.getByRole("list", { name: "Published copies" })).toBeHidden();
  expect((await request.get(address)).status()).toBe(404);
});

test("the report and the board make sense with no vote, and with one voter", async ({ page }) => {
  const longName = restIssue(13, { finding: { repository: `example/${"depot".repeat(19)}` } });
  const { ids, owner } = await makeProject({ issues: [...restIssues(12), longName] });
  await signIn(page);
  await page.goto("/p/depot/report");
  await expect(region(page, "The answer")).toContainText("That needs 10 more audited findings.");
  await expectAccessible(page);
  await page.goto("/p/depot/leaderboard");
  await expect(page.getByRole("heading", { name: "Nobody is on the board yet" })).toBeVisible();
  await expectAccessible(page);

  await castVote(owner, ids[12], { verdict: "bug" });
  await page.getByRole("link", { name: "This week" }).click();
  await expect(page.getByRole("row", { name: /owner/ })).toContainText(/you.*\+67.*not judged yet/);
  await page.goto("/p/depot/report");
  await expect(region(page, "Progress")).toContainText("1 vote from 1 reviewer.");
  await expect(page.getByRole("main")).not.toContainText(/NaN|undefined|Infinity/);
  await expectToFitAPhone(page);
  await page.setViewportSize({ width: 360, height: 740 });
  await expectAccessible(page);
});

test("a reviewer sees which votes cost points, and hides from the public board", async ({
  page,
  request,
}) => {
  const { ids, owner, member } = await makeProject({ isPublic: true });
  await castVote(await member("voter"), ids[0], { verdict: "mitigated" });
  await castVote(owner, ids[0], { verdict: "bug" });
  await signIn(page, "voter");
  await page.goto("/p/depot/leaderboard");
  await expectAccessible(page);
  await expectToFitAPhone(page);
  await page.getByRole("table").getByRole("link", { name: /voter/ }).click();
  await expect(region(page, "Votes that cost points")).toContainText("You said Mitigated, experts Bug");
  await expectAccessible(page);
  await expectToFitAPhone(page);

  await page.getByRole("button", { name: "Hide me from the board" }).click();
  await expect(page.getByRole("button", { name: "Show me on the board" })).toBeVisible();
  const { items } = await (await request.get("/api/v1/projects/depot/leaderboard")).json();
  expect(items.map(({ reviewer }) => reviewer)).toEqual(["owner"]);
  expect((await request.get(page.url())).status()).toBe(404);
});
