// Finds a Chromium for the browser tests. Run as a script, it installs one if there is none.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";

/** The headless shell comes first, because it opens a page in a fraction of the time. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser"];

/** CHROMIUM_PATH, else the one on PATH, else Playwright's own. */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return (
    process.env.CHROMIUM_PATH ?? [...onPath, chromium.executablePath()].find((file) => fs.existsSync(file))
  );
}

/** @param {string[]} command */
const succeeds = ([program = "", ...args]) => spawnSync(program, args, { stdio: "inherit" }).status === 0;

function installChromium() {
  if (succeeds(["node_modules/.bin/playwright", "install", "--no-shell", "chromium"])) return;
  const apt = [...(process.getuid?.() === 0 ? [] : ["sudo", "--non-interactive"]), "apt-get", "-qq"];
  if (succeeds([...apt, "update"])) succeeds([...apt, "install", "-y", "chromium-headless-shell"]);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (!findChromium()) installChromium();
  if (!findChromium()) {
    console.error("The browser tests need Chromium. Put it on PATH, or name it in CHROMIUM_PATH.");
    process.exit(1);
  }
}
