import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ownerCaller } from "@/lib/accounts/owner";
import { sourceFolder } from "@/lib/checkout/source-folder";
import { importFiles } from "@/lib/ingest/import-files";
import { castVote } from "@/lib/review/cast-vote";
import { fileOf } from "@/test/issues";
import { at, sarifLog, sarifResult } from "@/test/sarif";
import { findingsOf } from "@/test/site";
import { expect, expectAccessible, openReview, signIn, test } from "./support/fixtures";

const FILES = {
  "tag.c": `#include "tag.h"\n\nvoid stamp(struct tag *tag, int width) {\n  char *text = malloc(width);\n  FILL(text, tag);\n  text[width] = 0;\n}\n\nint last;\n`,
  "tag.h": `struct tag { int id; };\n#define FILL(to, from) write_tag(to, from)\n`,
  "write.c": `#include "tag.h"\nvoid write_tag(char *to, struct tag *from) {\n${"  to++;\n".repeat(60)}  finish(to);\n}\nvoid finish(char *to) {}\n`,
  "main.c": `#include "tag.h"\nint main(void) {\n  stamp(0, 8);\n}\n`,
  "notes.kt": "val note = 1\n",
};

const step = (text, ...place) => ({ ...at(...place), message: { text } });
const RESULTS = [
  sarifResult({
    message: { text: "Possible null pointer: text" },
    locations: [
      step("It may fail", "tag.c", 4, { startColumn: 16, endColumn: 29 }),
      step("It is used", "tag.c", 6),
    ],
    relatedLocations: [step("It is written", "write.c", 3)],
  }),
  sarifResult({ locations: [at("notes.kt", 1)] }),
];
const HELP = { text: "Check it.", markdown: "Check **every** <b>call</b>." };

async function importFindings(changes = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "vetboard-source-"));
  for (const [name, text] of Object.entries({ ...FILES, ...changes }))
    fs.writeFileSync(path.join(folder, name), text);
  const log = sarifLog(RESULTS, { rules: [{ id: "leak", help: HELP }] });
  const target = { slug: "depot", confirmsPublic: false, source: sourceFolder(folder) };
  await importFiles(await ownerCaller(), target, [fileOf(JSON.stringify(log))]);
  fs.rmSync(folder, { recursive: true });
  return (await findingsOf("depot")).map(({ id }) => id);
}

const region = (page, name) => page.getByRole("region", { name, exact: true });
const button = (within, name) => within.getByRole("button", { name, exact: true }).first();

test("a result in C is decided by its steps, its names and its callers, by keyboard and on a phone", async ({
  page,
}) => {
  const [id] = await importFindings();
  await signIn(page);
  await openReview(page, `/p/depot/findings/${id}`);
  const [code, definition] = [region(page, "Code"), region(page, "Definition")];
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("tag.c:4");
  await expect(code.locator("[data-underlined]")).toHaveText(["malloc", "(", "width", ")"]);
  await expect(code.getByRole("mark")).toHaveText(["text", "text", "text"]);
  await expect(code.locator('[data-line="6"]')).toContainText("Step 2 It is used");
  await expect(region(page, "Steps").locator("[aria-current]")).toContainText("to++;");

  for (const key of ["j", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(definition).toContainText("#define FILL");
  await button(definition, "write_tag").press("Enter");
  await button(definition, "finish").press("Enter");
  await expect(definition).toContainText("void finish(");
  await page.keyboard.press("Backspace");
  await expect(button(definition, "finish")).toBeFocused();
  await expect(button(definition, "finish")).toBeInViewport();
  await expectAccessible(page);

  await page.keyboard.press("g");
  await page.locator("svg text", { hasText: "main" }).click();
  await expect(region(page, "Place").locator("[aria-current]")).toContainText("stamp(0, 8);");
  await button(page, "Back").click();
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Call graph");

  await page.setViewportSize({ width: 375, height: 720 });
  await page.getByRole("tab", { name: "Code" }).click();
  await button(code, "width").click();
  await expect(code.getByRole("mark")).toHaveText(["width", "width", "width"]);
  await button(code, "tag").click();
  await button(page, "In all the code").click();
  await expect(region(page, "Uses").getByRole("heading")).toContainText(["In this function", "write.c"]);
  await expectAccessible(page);
  await page.getByRole("tab", { name: "Rule" }).click();
  await expect(region(page, "Rule").locator("strong")).toHaveText("every");
  await expect(region(page, "Rule")).toContainText("<b>call</b>");
});

test("slow, failed or changed source says so, a decisive line outside the function opens, and a language says what it lacks", async ({
  page,
}) => {
  const [id, kotlin] = await importFindings();
  await castVote(await ownerCaller(), id, { verdict: "bug", line: 9 });
  await signIn(page);
  const held = new Promise((resolve) => page.route("**/api/ui/findings/*/source", resolve, { times: 1 }));
  await page.goto(`/p/depot/findings/${id}`);
  const code = region(page, "Code");
  await expect(code).toContainText("Loading the source");
  await (await held).abort();
  await button(code, "Try again").click();
  await button(page, "line 9").click();
  await expect(code.locator("[aria-current]")).toContainText("int last;");

  await importFindings({ "tag.c": FILES["tag.c"].replace("int last", "int newest") });
  await button(code, "last").click();
  await button(page, "Show the new code").click();
  await button(page, "line 9").click();
  await expect(code.locator("[aria-current]")).toContainText("int newest;");

  const file = await page.request.get(`/api/v1/findings/${id}/source?path=tag.h`);
  expect([file.headers()["content-type"], await file.text()]).toEqual([
    "text/plain; charset=utf-8",
    FILES["tag.h"],
  ]);

  await openReview(page, "/p/depot/review");
  await expect(page.getByRole("heading", { level: 1 }).getByRole("link")).toHaveAttribute(
    "href",
    new RegExp(kotlin),
  );
  await expect(region(page, "Rule")).toContainText("Check every");
  await expect(page.getByRole("link", { name: /practice/ })).toBeHidden();
  await page.keyboard.press("g");
  await expect(page.getByRole("heading", { name: "No call graph in this language" })).toBeVisible();
});
