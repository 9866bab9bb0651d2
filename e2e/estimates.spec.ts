import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { changeGuidelines } from "@/lib/projects/change-question";
import { skipFinding } from "@/lib/review/skip-finding";
import { answerAll, answerAudit, importInOrder, modelNamed, resultsOf } from "@/test/audits";
import { analyze, script } from "@/test/runs";
import { findingsOf, memberOf } from "@/test/site";
import { expect, expectAccessible, openReview, signIn, test } from "./support/fixtures";
import { expectToFitAPhone, region } from "./support/pages";
import { runCommand } from "./support/process";
import { strip } from "./support/reviewing";

test("the audit's button leads to what was passed over, and a rule's draw gives its row an estimate", async ({
  page,
}) => {
  await importInOrder([...resultsOf("noisy", 60), ...resultsOf("rare", 90).slice(50)]);
  await skipFinding(await ownerCaller(), (await findingsOf("depot"))[0].id, { cannotTell: true });
  await answerAudit();
  await signIn(page);
  await page.goto("/p/depot/report");
  await expect(region(page, "The answer")).toContainText("1 finding with no answer");
  await page.getByRole("link", { name: "Continue the audit" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("noisy.py");
  await page.getByRole("button", { name: /Mitigated/ }).click();
  await expect(page.getByRole("heading", { name: "Nothing is waiting for your vote" })).toBeVisible();
  await expect(strip(page)).not.toContainText("Saving");

  await page.goBack();
  await expect(region(page, "The answer")).toContainText("answered 30 of 30");
  const row = page.getByRole("row", { name: /^Linter rare/ });
  await expect(row).toContainText("No estimate");
  await page.getByLabel("Draw from").selectOption({ label: "Rule: Linter rare (40)" });
  await page.getByRole("button", { name: "Draw more" }).click();
  await page.getByRole("link", { name: "20 findings" }).click();
  await expect(page.getByRole("heading", { name: "20 findings", exact: true })).toBeVisible();
  await answerAudit();
  await page.goto("/p/depot/report");
  await expect(row).toContainText("from 20 answers");
});

test("a maintainer measures a model, predicts with it, and compares two tools", async ({ page }) => {
  await importInOrder(resultsOf("leak", 50));
  await importInOrder(resultsOf("leak", 60).slice(45), { name: "Other" });
  await answerAll(await modelNamed("oracle"), {});
  await answerAudit();
  await signIn(page);
  await page.goto("/p/depot/report");
  await expect(page.getByRole("row", { name: /^oracle/ })).toContainText("30 of 30");
  await page.getByLabel("Narrow the estimates with").selectOption("oracle");
  await page.getByRole("button", { name: "Use", exact: true }).click();
  await expect(region(page, "The answer")).toContainText(
    /The suggestions of oracle were worth \d+ more answers/,
  );
  await page.getByText("Confusion matrices").click();
  await expectAccessible(page);
  await expectToFitAPhone(page);

  await page.getByRole("link", { name: "Compare tools or runs" }).click();
  await expect(page.getByRole("row", { name: /^Only Linter/ })).toContainText(/45.*from 30 answers/);
  await page.getByLabel("Draw from").selectOption({ label: "Only Other" });
  await page.getByRole("button", { name: "Draw more" }).click();
  await expect(page.getByRole("row", { name: /^Only Other/ })).toContainText("Answer the 10 drawn");
  await expectAccessible(page);
  await expectToFitAPhone(page);
  await page
    .getByRole("row", { name: /^Only Other/ })
    .getByRole("link", { name: "Answer the 10 drawn" })
    .click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("leak.py");
});

test("a project's own names, tags and guidelines reach the review screen", async ({ page }) => {
  await importInOrder(resultsOf("leak", 2));
  await signIn(page);
  await page.goto("/p/depot/settings");
  await page.getByRole("button", { name: "Bug, False positive, Intended" }).click();
  await page.getByLabel("One tag on each line").fill("sanitized upstream\nunreachable");
  for (const name of ["Wording of the verdicts", "Tags"]) {
    await region(page, name).getByRole("button", { name: "Save" }).click();
    await expect(region(page, name)).toContainText("Saved.");
  }
  await page.getByRole("link", { name: "Write guidelines" }).click();
  await page.getByText("Linter leak").click();
  await page.getByLabel("Guidelines for leak").fill("A **with** block closes it.");
  await region(page, "For one rule").getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Has guidelines")).toBeVisible();
  await expectAccessible(page);

  await memberOf("depot", "voter");
  await signIn(page, "voter");
  await openReview(page, "/p/depot/review");
  await expect(region(page, "Guidelines").locator("strong")).toHaveText("with");
  await page.keyboard.press("5");
  await expect(page.getByRole("button", { name: "unreachable" })).toHaveAttribute("aria-pressed", "true");
  await expectAccessible(page);
  await page.keyboard.press("2");
  await expect(strip(page)).toContainText(/You voted False positive on leak.py:1\.(?! Saving)/);
  await expect(page.getByRole("button", { name: "unreachable" })).toHaveAttribute("aria-pressed", "false");
  expect(await db().vote.findMany()).toMatchObject([{ verdict: "mitigated", tags: ["unreachable"] }]);
});

test("the manual's script reads each finding with its definitions, and suggests a verdict", async ({
  baseURL,
}) => {
  await analyze({
    "ops.py": `from shell import run\n\n${script("ping", "trace")}`,
    "shell.py": "def run(line):\n    unquoted = line\n",
  });
  await changeGuidelines(await ownerCaller(), "depot", { markdown: "Hosts are untrusted." });
  const token = await runCommand(["token", "create", "oracle", "--model", "--project", "depot"]);
  const model = `const prompt = require("node:fs").readFileSync(0, "utf8");
    const reason = ["unquoted = line", "Hosts are untrusted."].filter((part) => prompt.includes(part)).join(" ");
    console.log("Here it is:", JSON.stringify({ verdict: "bug", confidence: 0.75, reason }));`;
  const env = { ...process.env, VETBOARD_TOKEN: token.stdout.trim() };
  await promisify(execFile)(
    process.execPath,
    ["docs/suggest-verdicts.js", baseURL, "depot", process.execPath, "-e", model],
    { env },
  );
  const suggestion = { verdict: "bug", confidence: 0.75, reason: "unquoted = line Hosts are untrusted." };
  expect(await db().suggestion.findMany()).toMatchObject(Array(3).fill(suggestion));
  expect(await db().vote.count()).toBe(0);
});
