import { issueBody, jsonLines, restIssues } from "@/test/issues";
import { makeProject } from "@/test/site";
import { expect, expectAccessible, signIn, test } from "./support/fixtures";

const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

test("an empty site offers the owner three ways in", async ({ page }) => {
  await signIn(page);
  await expect(page.getByRole("heading", { level: 2 })).toHaveText([
    "Drop a file",
    "Name a tracker",
    "Load a sample project",
  ]);
  await expectAccessible(page);
});

test("dropped files go in, and a bad item is reported with its cause", async ({ page }) => {
  await signIn(page);
  await page.getByRole("textbox", { name: "Project" }).fill(" default ");
  await page
    .getByLabel("Drop files here")
    .setInputFiles([
      file("issues.jsonl", `${jsonLines(restIssues(2))}{"number": 3, "bo`),
      file("page.txt", issueBody()),
      file("page.html", "<!doctype html><title>Issue</title>"),
    ]);
  await expect(page.getByText("3 created, 0 updated, 0 unchanged, 0 skipped, 2 failed")).toBeVisible();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(
    /issues\.jsonl.*3.*page\.html: It is an HTML page/,
  );
  await page.getByRole("link", { name: "default" }).click();
  await expect(page.getByRole("list", { name: "Findings" }).getByRole("listitem")).toHaveCount(3);
});

test("a tracker that cannot be found is explained, and the field keeps its text", async ({ page }) => {
  await makeProject();
  await signIn(page);
  await page.getByRole("textbox", { name: "Tracker" }).fill("example/missing");
  await page.getByRole("button", { name: "Import the tracker" }).click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(
    "GitHub has no repository example/missing",
  );
  await expect(page.getByRole("textbox", { name: "Tracker" })).toHaveValue("example/missing");
});
