import { COMMIT, dotGraph, issueBody, loopOf, TRACKER } from "@/test/issues";
import { expect, expectAccessible, signIn, test } from "./support/fixtures";
import { runCommand } from "./support/process";

const FILE = `package stock\n\nfunc shelve(crates []Crate) {\n${"\t// Filler.\n".repeat(6)}${loopOf(1)}}\n`;

test("a tracker is imported, and a visitor's vote becomes a reaction, a line in the report and a place on the board", async ({
  page,
  github,
}) => {
  const tracker = github.addRepository(TRACKER, { description: "Loops that may keep their variable." });
  const issue = tracker.addIssue({
    body: issueBody({ code: loopOf(1), evidence: dotGraph({ keep: ["start"], start: [] }) }),
  });
  tracker.addIssue({ title: "A question", body: "How can I help?" });
  github
    .addRepository("example/depot")
    .addFiles(COMMIT, { "stock/crates.go": FILE, "go.mod": "module depot\n\ngo 1.21\n" });
  github.addUser("visitor");

  await test.step("the owner imports the tracker", async () => {
    await signIn(page);
    await page.getByRole("textbox", { name: "Tracker" }).fill(`${github.url}/${TRACKER}`);
    await page.getByLabel("Make the project public").check();
    await page.getByRole("button", { name: "Import the tracker" }).click();
    await expect(page.getByRole("link", { name: "stock/crates.go:11" })).toBeVisible();
    await page.getByRole("link", { name: "owner" }).click();
    await page.getByRole("button", { name: "Sign out" }).click();
    await page.getByRole("button", { name: "Sign out without one" }).click();
    await page.waitForURL("/");
  });

  await test.step("a visitor signs in with GitHub, and comes back to review", async () => {
    await expect(page.getByText("Loops that may keep their variable.")).toBeVisible();
    await page.getByRole("link", { name: "Start reviewing" }).click();
    await expect(page.getByText("Your votes become public reactions")).toBeVisible();
    await expectAccessible(page);
    await page.getByRole("button", { name: "Sign in with GitHub" }).click();
    await page.getByRole("button", { name: "visitor" }).click();
    await page.waitForURL("/p/findings/review");
    await expect(page.getByRole("region", { name: "Code" })).toContainText("shelf1 = append(shelf1, &crate)");
    await expect(page.getByRole("img", { name: /^Graph from keep/ })).toBeVisible();
    await expect(page.getByText("go 1.21")).toBeVisible();
    await expect(page.getByRole("link", { name: /^code at/ })).toHaveAttribute(
      "href",
      `${github.url}/example/depot/blob/${COMMIT}/stock/crates.go#L10-L12`,
    );
  });

  await test.step("the vote, and its change, arrive as a reaction", async () => {
    await page.keyboard.press("2");
    await expect.poll(() => issue.reactionsOf("visitor")).toEqual(["THUMBS_UP"]);
    await page.keyboard.press("u");
    await page.getByRole("button", { name: /^Bug/ }).click();
    await expect.poll(() => issue.reactionsOf("visitor")).toEqual(["THUMBS_DOWN"]);
  });

  await test.step("sync reads reactions back as votes", async () => {
    for (const number of [1, 2, 3, 4, 5]) issue.react(`reactor-${number}`, "THUMBS_DOWN");
    expect((await runCommand(["sync"])).code).toBe(0);
    await page.getByRole("link", { name: "See the leaderboard" }).click();
    await expect(page.getByRole("row", { name: /@visitor/ })).toBeVisible();
    await expect(page.getByRole("row", { name: /@reactor-1/ })).toBeVisible();
  });

  await test.step("the owner sees the bug in the report, and previews the labels", async () => {
    await signIn(page);
    await page.goto("/p/findings/report");
    await expect(page.getByRole("region", { name: /^Confirmed bugs/ })).toContainText("example/depot");
    await page.getByRole("link", { name: "Settings" }).click();
    await expect(page.getByRole("region", { name: "GitHub" })).toContainText(
      /Last sweep\d{4}-.*Rate limit left[\d,]+ points/,
    );
    await expectAccessible(page);
    await page.getByRole("link", { name: "Preview the labels" }).click();
    await expect(page.getByRole("heading", { name: "1 issue would change" })).toBeVisible();
    await expectAccessible(page);
    await page.getByRole("button", { name: "Turn writes on" }).click();
    await expect.poll(() => issue.labels).toEqual(["community: :-1:"]);
  });

  await test.step("the owner files a finding of their own as an issue", async () => {
    await page.getByLabel("Anyone may read the code in these files.").check();
    const buffer = Buffer.from(issueBody({ path: "stock/other.go" }));
    await page
      .getByLabel("Drop files here")
      .setInputFiles({ name: "page.txt", mimeType: "text/plain", buffer });
    await expect(page.getByText("1 created")).toBeVisible();
    await page.getByRole("link", { name: "Findings", exact: true }).click();
    await page.getByRole("link", { name: "File as issues" }).click();
    await page.getByLabel("stock/other.go:11").check();
    await page.getByRole("button", { name: "Preview the issues" }).click();
    await page.getByLabel("The tracker is public").check();
    await expectAccessible(page);
    await page.getByRole("button", { name: "File the issues" }).click();
    await expect(page.getByRole("heading", { name: /^1 issue is filed/ })).toBeVisible();
    await expect(page.getByRole("link", { name: "Issue #3" })).toHaveAttribute(
      "href",
      `${github.url}/${TRACKER}/issues/3`,
    );
    expect(tracker.issue(3).body).toContain("stock/other.go");
  });
});
