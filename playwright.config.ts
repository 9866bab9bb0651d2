import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/browser.js";

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  projects: [
    { name: "site", testIgnore: "dev-server.spec.ts" },
    { name: "dev", testMatch: "dev-server.spec.ts" },
  ],
  // Each has a server and a database of its own.
  workers: 2,
  forbidOnly: true,
  // A retry would hide a flaky test.
  retries: 0,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findChromium() },
  },
});
