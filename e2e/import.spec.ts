import fs from "node:fs";
import path from "node:path";
import { db } from "@/lib/db/engine/client";
import { withLease } from "@/lib/db/engine/leases";
import { insertProject } from "@/lib/db/projects/projects";
import { issueBody, jsonLines, restIssue, restIssues } from "@/test/issues";
import { at, sarifLog, sarifResult } from "@/test/sarif";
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

test("the drop zone says where files go and what waits, and names its own controls", async ({ page }) => {
  await makeProject({ isPublic: true });
  await insertProject({ slug: "sample", isSample: true });
  await signIn(page);
  const drop = (...files) => page.getByLabel("Drop files here").setInputFiles(files);
  await page.getByRole("textbox", { name: "Project" }).fill("sample");
  await expect(page.getByText("“sample” is the sample")).toBeVisible();

  await page.getByRole("group", { name: "Existing projects" }).getByRole("button").click();
  await page.getByLabel("Anyone may read the code").check();
  await page.getByText("For a SARIF log").click();
  await page.getByRole("textbox", { name: "Commit" }).fill("main");
  const guest = restIssue(4, { user: { login: "guest" } });
  const unknown = restIssue(5, { body: "A newer template." });
  const files = [
    file("issues.jsonl", jsonLines([guest, unknown])),
    file("log.sarif", JSON.stringify(sarifLog([sarifResult()]))),
  ];
  await drop(...files);
  await expect(page.getByRole("main").getByRole("alert")).toHaveText(/^Commit: Give the commit's hash/);
  await page.getByRole("textbox", { name: "Commit" }).clear();
  await drop(...files);
  await expect(page.getByText(/^1 issue is held.* 1 issue could not be read/)).toBeVisible();
  await expect(page.getByText("no code to show")).toContainText("use “Choose a folder of source”");
  await expectAccessible(page);
});

test("logs dropped together are one run, whose import outlives a reload and says if it was cut short", async ({
  page,
}) => {
  await makeProject();
  await signIn(page);
  await page.goto("/p/depot/settings");
  await page.getByText("For a SARIF log").click();
  await page.getByRole("textbox", { name: "Branch" }).fill("main");
  await page.getByLabel("only part of the code").check();
  const logOn = (uri) =>
    file(`${uri}.sarif`, JSON.stringify(sarifLog([sarifResult({ locations: [at(uri, 1)] })])));
  // It waits for the project's turn.
  await withLease("uploads:depot", async () => {
    await page.getByLabel("Drop files here").setInputFiles([logOn("a.py"), logOn("b.py")]);
    await expect(page.getByText("So far: 0 created")).toBeVisible();
    await page.reload();
    await expect(page.getByText("It goes on if you close this tab.")).toBeVisible();
  });
  await expect(page.getByText(/^2 created/)).toBeVisible();
  expect(await db().run.findMany()).toMatchObject([{ branch: "main", isPartial: true }]);

  // As a process that was killed leaves it: unfinished, and with no lease.
  await db().import.updateMany({ data: { finishedAt: null } });
  await page.reload();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("The import was cut short.");
});

test("a folder goes in with its logs, without what is ignored or is not code", async ({ page }, testInfo) => {
  const logOn = (name, ...paths) =>
    JSON.stringify(sarifLog([sarifResult({ locations: paths.map((uri) => at(uri, 1)) })], { name }));
  const folder = testInfo.outputPath("depot");
  const contents = {
    ".gitignore": "out/\nsecret.py\n",
    "out/lint.json": logOn("Linter", "src/open.py", "out/made.py", "run.sh"),
    "out/made.py": "made()",
    "run.sh": "run",
    "src/open.py": "\uFEFFopen('é')\r\n",
    "src/main.py": "main()",
    "secret.py": "unsent",
    "notes.md": "unsent",
    "node_modules/a.js": "unsent",
  };
  for (const [name, text] of Object.entries(contents)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  const sent = [];
  page.on("request", (request) => request.url().includes("/source/") && sent.push(request.postData()));
  await signIn(page);

  const { x, y } = await page.getByLabel("Drop files here").boundingBox();
  const devtools = await page.context().newCDPSession(page);
  const drag = { x: x + 20, y: y + 20, data: { items: [], files: [folder], dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await devtools.send("Input.dispatchDragEvent", { type, ...drag });
  await expect(page.getByText("4 source files stored, 4 new.")).toBeVisible();
  expect(await db().finding.findMany()).toMatchObject([{ path: "src/open.py", snippet: "open('é')\n" }]);
  expect(sent.join()).toContain("main()");
  expect(sent.join()).not.toMatch(/unsent|secret/);

  // By keyboard and after its log, whose paths start with the folder's own name.
  await page.goto("/p/default/settings");
  await page.getByLabel("Drop files here").setInputFiles(file("other.sarif", logOn("Other", "src/main.py")));
  await expect(page.getByText("no code to show")).toBeVisible();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a folder of source" }).press("Enter");
  await (await chooser).setFiles(path.join(folder, "src"));
  await expect(page.getByText("2 source files stored, 0 new.")).toBeVisible();
  expect(await db().finding.findFirst({ where: { tool: "Other" } })).toMatchObject({ snippet: "main()\n" });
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
