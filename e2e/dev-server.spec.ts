import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, test } from "@playwright/test";

const COMPILING = { timeout: 120_000 };

/** So that the test can edit a file. */
function copyCheckout() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "vetboard-dev-"));
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    encoding: "utf8",
  });
  for (const file of listed.split("\0").filter(fs.existsSync)) fs.cpSync(file, path.join(folder, file));
  fs.symlinkSync(path.resolve("node_modules"), path.join(folder, "node_modules"));
  return folder;
}

test("npm run dev serves the sample project, takes a vote, and shows an edit without a restart", async ({
  page,
}) => {
  test.setTimeout(400_000);
  const cwd = copyCheckout();
  const env = { ...process.env, DATABASE_URL: "", VETBOARD_DATA_DIR: "", VETBOARD_URL: "" };
  const server = spawn("npm", ["run", "dev", "--", "--port", "0"], { cwd, env });
  let output = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (chunk) => (output += chunk));
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  try {
    await expect.poll(() => output, COMPILING).toMatch(/\/login\/\w+\n/);
    await page.goto(/http\S+\/login\/\w+/.exec(output)[0], COMPILING);
    await page.getByRole("button", { name: "Sign in as owner" }).click();
    await page.getByRole("link", { name: "Start reviewing" }).click(COMPILING);
    await expect(page.getByRole("region", { name: "Code" })).toContainText("shell=True", COMPILING);
    await page.keyboard.press("1");
    await expect(page.getByText("by experts")).toBeVisible();

    const component = path.join(cwd, "components/review/review-queue.tsx");
    fs.writeFileSync(component, fs.readFileSync(component, "utf8").replace("Cannot tell", "No idea"));
    await expect(page.getByRole("button", { name: "No idea" })).toBeVisible(COMPILING);
    expect(faults).toEqual([]);
  } finally {
    server.kill("SIGTERM");
    await once(server, "close");
    fs.rmSync(cwd, { recursive: true, maxRetries: 10 });
  }
});
