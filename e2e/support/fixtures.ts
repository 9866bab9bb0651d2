// One real server for all specs, beside a fake GitHub. Specs set their scene in its database with test/site.ts.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { startFakeGithub } from "@/e2e/fake-github/server";
import { createLoginLink } from "@/lib/accounts/login-links";
import { ownerCaller } from "@/lib/accounts/owner";
import { openDatabase } from "@/lib/db/engine/open";
import { emptyDatabase } from "@/test/empty-database";
import { startServer } from "./process";

export { openReview } from "./open-review";
export { expect };

export const test = base.extend({
  github: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const github = await startFakeGithub();
      await use(github);
      await github.stop();
    },
    { scope: "worker" },
  ],

  server: [
    async ({ github }, use) => {
      const dataDir = fs.mkdtempSync(path.join(os.tmpdir(), "vetboard-e2e-"));
      Object.assign(process.env, github.env, {
        VETBOARD_DATA_DIR: dataDir,
        DATABASE_URL: "",
        VETBOARD_URL: "",
      });
      const server = await startServer();
      process.env.VETBOARD_URL = server.url;
      const close = await openDatabase();
      await use(server);
      await close();
      await server.stop();
      fs.rmSync(dataDir, { recursive: true });
    },
    { scope: "worker", timeout: 180_000 },
  ],

  baseURL: async ({ server }, use) => {
    await emptyDatabase();
    await use(server.url);
  },

  /** A script error, a breach of the content security policy or a request to another host fails the test. */
  page: async ({ page, server, github }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" && !/^Failed to load resource/.test(message.text()))
        faults.push(message.text());
    });
    page.on("request", (request) => {
      if (![server.url, github.url].includes(new URL(request.url()).origin)) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Signs a local account in, by default the owner's. */
export async function signIn(page, name = undefined) {
  await page.goto(await createLoginLink(await ownerCaller(), name));
  await page.getByRole("button", { name: /^Sign in as/ }).click();
  await page.waitForURL("/");
}

/** In light and in dark. */
export async function expectAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    // The usual mode opens a further page for each check, for the sake of frames, of which the site has none.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const described = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect(described).toEqual([]);
  }
}
