// scripts/try-install.sh runs this on an installed package. Otherwise it tries the checkout's own command.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { dotGraph, issueBody } from "@/test/issues";
import { openReview } from "./support/open-review";
import { runCommand, startServer } from "./support/process";

test("from another folder, with no settings, the command does the main job", async ({ page }) => {
  const installed = process.env.VETBOARD_INSTALLED_IN;
  const cwd = installed ?? fs.mkdtempSync(path.join(os.tmpdir(), "vetboard-use-"));
  const unset = Object.keys(process.env).filter((name) => /^(GITHUB_|VETBOARD_|DATABASE_URL)/.test(name));
  const options = {
    cwd,
    command: installed && path.join(installed, "node_modules/.bin/vetboard"),
    env: Object.fromEntries(unset.map((name) => [name, undefined])),
  };
  fs.mkdirSync(path.join(cwd, "code"));
  fs.writeFileSync(
    path.join(cwd, "code/main.go"),
    "package main\n\nfunc all(xs []int) (ps []*int) {\n\tfor _, x := range xs {\n\t\tps = append(ps, &x)\n\t}\n\treturn\n}\n",
  );
  const input = issueBody({ evidence: dotGraph({ keep: [] }) });
  expect((await runCommand(["import", "-"], { ...options, input })).stdout).toMatch(/^1 created/);
  expect((await runCommand(["scan", "code", "--project", "scanned"], options)).stdout).toMatch(/^1 created/);

  const server = await startServer(options);
  try {
    expect((await fetch(`${server.url}/robots.txt`)).status).toBe(200);
    await page.goto(server.loginLink);
    await page.getByRole("button", { name: "Sign in as owner" }).click();
    await page.getByRole("button", { name: "Load the sample" }).click();
    await expect(page.getByRole("region", { name: "Code" })).toContainText("shell=True");
    await openReview(page, `${server.url}/p/default/review`);
    await expect(page.getByRole("img", { name: /^Graph from keep/ })).toBeVisible();
    await page.keyboard.press("1");
    await expect(page.getByText("by experts")).toBeVisible();
    const { stdout } = await runCommand(["export", "--project", "default"], options);
    expect(JSON.parse(stdout)).toMatchObject({
      reading: { suggestion: "bug" },
      votes: [{ reviewer: "owner", verdict: "bug" }],
    });
  } finally {
    await server.stop();
    if (!installed) fs.rmSync(cwd, { recursive: true });
  }
});
