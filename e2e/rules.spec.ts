import { ownerCaller } from "@/lib/accounts/owner";
import { listRules } from "@/lib/projects/standing-rules/list-rules";
import { resultsOf } from "@/test/audits";
import { importLog } from "@/test/runs";
import { expect, expectAccessible, signIn, test } from "./support/fixtures";

const rowsOf = (page) => page.getByRole("list", { name: "Findings" }).getByRole("listitem");
const noisyLog = (noise) => [...resultsOf("B101", noise), ...resultsOf("B602", 2)];

test("a maintainer decides a filtered list at once, is told if it has grown, and undoes the rule", async ({
  page,
}) => {
  await importLog(noisyLog(3));
  await signIn(page);
  await page.goto("/p/depot?kind=B101&status=unreviewed&results=all");
  await page.getByRole("link", { name: "Decide these" }).click();
  await expect(page.getByRole("main")).toContainText("“status”, which depends on votes");
  await page.getByRole("link", { name: "Remove the filter Status" }).click();
  await page.getByLabel(/^Whatever matches.*3 findings now/).check();
  await page.getByLabel("Mitigated").check();
  await page.getByLabel("Reason").fill("Asserts are <b>fine</b>");
  await expectAccessible(page);

  await importLog(noisyLog(4));
  await page.getByRole("button", { name: "Make the rule" }).click();
  await expect(page.getByRole("main")).toContainText("would now cover 4, not 3");
  await expect(page.getByLabel(/^Whatever matches.*4 findings now/)).toBeChecked();
  await page.getByRole("button", { name: "Make the rule" }).click();
  await expect(page.getByRole("list", { name: "Standing rules" })).toContainText("Asserts are <b>fine</b>");
  await expectAccessible(page);

  await page.getByRole("link", { name: "4 findings" }).click();
  await expect(rowsOf(page).first()).toContainText("Mitigatedby a standing rule");
  await page.getByRole("link", { name: "B101.py:1" }).first().click();
  await expect(page.getByRole("main")).toContainText("by a standing rule Asserts are <b>fine</b>");
  await expectAccessible(page);
  await page.goBack();
  await page.getByRole("link", { name: "Standing rules" }).click();
  await page.getByText("Undo…").click();
  await page.getByRole("button", { name: "Undo the rule" }).click();
  await expect(page.getByRole("main")).toContainText("No standing rules");
});

test("a selection is kept from page to page, and decided alone", async ({ page }) => {
  await importLog(noisyLog(3));
  await signIn(page);
  await page.goto("/p/depot?limit=3");
  await page.getByLabel("Select B101.py:2").check();
  await page.getByRole("link", { name: "Next page" }).click();
  await page.getByLabel("Select B602.py:1").check();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Decide the selected" }).click();
  await expect(page.getByLabel("Only these 2 findings")).toBeChecked();
  await page.getByLabel("Bug").check();
  await page.getByLabel("Reason").fill("Both take user input");
  await page.getByRole("button", { name: "Make the rule" }).click();
  await page.waitForURL("/p/depot/rules");
  expect((await listRules(await ownerCaller(), "depot")).items).toMatchObject([
    { verdict: "bug", isOngoing: false, count: 2 },
  ]);
});
