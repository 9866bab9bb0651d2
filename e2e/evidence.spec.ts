import { dotGraph, loopOf, restIssue } from "@/test/issues";
import { at, codeFlow, sarifLog, sarifResult } from "@/test/sarif";
import { findingsOf, importInto, makeProject } from "@/test/site";
import { expect, expectAccessible, openReview, signIn, test } from "./support/fixtures";

/** `keep` calls 12 functions, each of which calls 10. */
function wideGraph() {
  const range = (count, prefix) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);
  const middle = range(12, "step").map((name) => [name, range(10, `${name}end`)]);
  return dotGraph({ keep: range(12, "step"), ...Object.fromEntries(middle) });
}

async function openFinding(page, finding) {
  const { ids } = await makeProject({ issues: [restIssue(1, { finding })] });
  await signIn(page);
  await openReview(page, `/p/depot/findings/${ids[0]}`);
}

test("the sample's callees and context open with no GitHub", async ({ page, github }) => {
  await signIn(page);
  const requestsBefore = github.requests.length;
  await page.getByRole("button", { name: "Load the sample" }).click();
  const code = page.getByRole("region", { name: "Code" });
  await expect(page.getByText("Sample", { exact: true })).toBeVisible();
  await expect(code).toContainText("shell=True");
  await openReview(page, "/p/sample/review?tool=sample");
  await page.getByRole("button", { name: "Show the enclosing function" }).click();
  await expect(code).toContainText("func NextShip(");
  await page.keyboard.press("e");
  await expect(code).toContainText("package dispatch");

  await code.getByRole("button", { name: "fits" }).first().click();
  const callee = page.getByRole("region", { name: "Definition" });
  await expect(callee.getByRole("mark").first()).toHaveText("ship");
  await callee.getByRole("button", { name: "clearance" }).click();
  await expect(callee).toContainText("func clearance(");
  await page.getByRole("button", { name: "36 kept" }).click();
  await expect(code.locator("[aria-current]")).toContainText("first = &ship");
  await expectAccessible(page);
  expect(github.requests).toHaveLength(requestsBefore);
});

test("a graph opens folded, and can be expanded, searched, panned and zoomed", async ({ page }) => {
  await openFinding(page, { evidence: wideGraph() });
  const drawing = page.getByRole("img", { name: /^Graph from keep/ });
  const node = (label) => drawing.locator("text").getByText(label, { exact: true });
  await expect(page.getByText("6 of 133 shown")).toBeVisible();
  await expect(page.getByText("Calls are matched by name only")).toBeVisible();

  const before = await node("keep/1").boundingBox();
  await page.mouse.move(before.x - 150, before.y);
  await page.mouse.down();
  await page.mouse.move(before.x - 110, before.y + 30);
  await page.mouse.up();
  expect((await node("keep/1").boundingBox()).x).toBeCloseTo(before.x + 40, 0);
  await page.getByRole("button", { name: "Zoom in" }).click();
  expect((await node("keep/1").boundingBox()).width).toBeCloseTo(before.width * 1.3, -1);

  await page.getByRole("button", { name: "Fit the graph" }).click();
  await node("+6 more").click();
  await expect(page.getByText("12 of 133 shown")).toBeVisible();
  await page.keyboard.press("/");
  await page.keyboard.type("STEP7end3");
  await expect(node("step7end3/1")).toBeInViewport();
  await node("step7end3/1").click();
  await expect(page.getByRole("heading", { name: "No definition of step7end3" })).toBeVisible();
});

test("the outline gives the same graph by keyboard", async ({ page }) => {
  await openFinding(page, { evidence: wideGraph() });
  await page.keyboard.press("o");
  const rows = page.getByRole("list", { name: "Outline of the graph" }).getByRole("listitem");
  await expect(rows).toHaveCount(6);
  await page.getByRole("button", { name: "+6 more" }).press("Enter");
  await expect(rows).toHaveCount(12);
  await expect(page.getByRole("button", { name: "step0/1" })).toBeFocused();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Expand all" }).press("Enter");
  await expect(rows).toHaveCount(133);
});

test("code, graph and vote bar fit the screen, and on a phone the panes are tabs", async ({ page }) => {
  const code = `for _, crate := range crates {\n${`\tkeep(&crate, "${"long".repeat(40)}")\n`.repeat(80)}}\n`;
  await openFinding(page, { code, evidence: wideGraph() });
  const overflow = () =>
    page.evaluate(() => [
      document.body.scrollWidth - innerWidth,
      document.documentElement.scrollHeight - innerHeight,
    ]);
  expect(await overflow()).toEqual([0, 0]);

  await page.setViewportSize({ width: 375, height: 720 });
  expect(await overflow()).toEqual([0, 0]);
  await expect(page.getByRole("img", { name: /^Graph from/ })).toBeHidden();
  await expectAccessible(page);
  await page.getByRole("tab", { name: "Call graph" }).click();
  await expect(page.getByRole("img", { name: /^Graph from/ })).toBeInViewport();
  await expect(page.getByRole("region", { name: "Code" })).toBeHidden();
  await expect(page.getByRole("button", { name: /^Bug/ })).toBeInViewport({ ratio: 1 });
});

test("a SARIF result shows its rule, its rating and each step's line", async ({ page, github }) => {
  const commit = "ab".repeat(20);
  const lines = (name) => Array.from({ length: 40 }, (_, index) => `${name}_${index + 1} = 1\n`).join("");
  github
    .addRepository("example/tool")
    .addFiles(commit, { "src/open.py": lines("opened"), "src/read.py": lines("read") });
  const flow = codeFlow(["comes in", "src/read.py", 7], ["leaks", "src/open.py", 20]);
  const log = sarifLog(
    [sarifResult({ level: "error", locations: [at("src/open.py", 20)], codeFlows: [flow] })],
    {
      rules: [
        {
          id: "leak",
          help: { text: "Close what you open." },
          properties: { "security-severity": "7.5", tags: ["external/cwe/cwe-404"] },
        },
      ],
    },
  );
  await signIn(page);
  await page.getByText("For a SARIF log").click();
  await page.getByLabel("Repository").fill("example/tool");
  await page.getByLabel("Commit").fill(commit);
  await page
    .getByLabel("Drop files here")
    .setInputFiles({ name: "log.sarif", mimeType: "text/plain", buffer: Buffer.from(JSON.stringify(log)) });
  await page.getByRole("link", { name: "Review them" }).click();

  await expect(page.getByRole("region", { name: "Code" })).toContainText("opened_20 = 1");
  await expect(page.getByRole("main")).toContainText(/errorhigh 7\.5CWE-404/);
  await page.locator("svg text", { hasText: "comes in" }).click();
  await expect(page.getByRole("region", { name: "Place" }).locator("[aria-current]")).toContainText(
    "read_7 = 1",
  );
  await page.getByRole("tab", { name: "Rule" }).click();
  await expect(page.getByRole("region", { name: "Rule" })).toContainText("Close what you open.");
  await expectAccessible(page);
});

test("coverage shows in the gutter, and says that its commit is assumed", async ({ page }) => {
  await makeProject({ issues: [restIssue(1)] });
  const file = "github.com/example/depot/stock/crates.go";
  await importInto("depot", `mode: set\n${file}:9.1,10.30 1 1\n${file}:11.2,11.40 1 0\n`);
  await signIn(page);
  await openReview(page, `/p/depot/findings/${(await findingsOf("depot"))[0].id}`);
  await expect(page.getByText("Partly covered (commit assumed)")).toBeVisible();
  await expect(page.locator('[data-line="10"]').getByRole("img", { name: "Covered by tests" })).toBeVisible();
  await expect(page.locator('[data-line="11"]').getByRole("img", { name: "Not covered" })).toBeVisible();
});

test("on a small phone the code has half the screen, and no target is under 24 pixels", async ({ page }) => {
  const code = `${loopOf(1)}${"go f(&crate)\n".repeat(40)}`;
  const finding = { code, evidence: wideGraph(), message: "a message that runs long, ".repeat(9) };
  const { ids } = await makeProject({ issues: [1, 2, 3].map((number) => restIssue(number, { finding })) });
  await signIn(page);

  async function expectToFit() {
    for (const viewport of [
      { width: 375, height: 553 },
      { width: 667, height: 320 },
    ]) {
      await page.setViewportSize(viewport);
      const { height } = await page.getByRole("region", { name: "Code" }).boundingBox();
      expect(height).toBeGreaterThanOrEqual(viewport.height / 2);
      for (const button of await page.getByRole("region", { name: "Your vote" }).getByRole("button").all())
        await expect(button).toBeInViewport({ ratio: 1 });
      const small = await page.locator("a:not(.sr-only), button, input, select").evaluateAll((targets) =>
        targets.flatMap((target) => {
          const { width, height } = target.getBoundingClientRect();
          return width > 0 && Math.min(width, height) < 24 ? `${target.textContent} ${width}×${height}` : [];
        }),
      );
      expect(small).toEqual([]);
    }
  }
  await openReview(page, "/p/depot/review");
  await expectToFit();
  for (const key of ["1", "d"]) await page.keyboard.press(key);
  await expect(page.getByRole("button", { name: /^1 vote/ })).toBeVisible();
  await expectToFit();
  await openReview(page, `/p/depot/findings/${ids[0]}`);
  await page.keyboard.press("1");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await expectToFit();
});
