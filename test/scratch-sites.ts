// Further databases beside the test's own, for commands that run as real processes.

import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { inject, onTestFinished, vi } from "vitest";
import { connection, setConnection } from "@/lib/db/engine/connection";
import { attachEmbedded } from "@/lib/db/engine/embedded/attach";
import { openDatabase } from "@/lib/db/engine/open";
import { emptyDatabase } from "./empty-database";
import { onServer, urlOfDatabase } from "./server-databases";

export const hasPostgresServer = Boolean(process.env.TEST_DATABASE_URL);

const newName = () => `vetboard_scratch_${randomBytes(4).toString("hex")}`;

export function scratchFolder() {
  const folder = path.join(inject("template").folder, newName());
  fs.mkdirSync(folder);
  return folder;
}

/** The settings of an empty embedded site. Its cluster is copied from the template where there is one. */
export function embeddedSite(dataDir = scratchFolder()) {
  fs.cpSync(path.join(inject("template").folder, "template"), dataDir, { recursive: true });
  return { DATABASE_URL: "", VETBOARD_DATA_DIR: dataDir };
}

export async function serverSite() {
  const name = newName();
  await onServer(`CREATE DATABASE ${name}`);
  onTestFinished(() => onServer(`DROP DATABASE ${name} WITH (FORCE)`));
  return { DATABASE_URL: urlOfDatabase(name), VETBOARD_DATA_DIR: scratchFolder() };
}

/** The id of the process that holds an embedded site's data, or null when none does. */
export function databasePid(dataDir) {
  const file = path.join(dataDir, "database.pid");
  const pid = fs.existsSync(file) ? Number(fs.readFileSync(file, "utf8")) : null;
  // An ended process that nobody has reaped is still listed, in state Z.
  const state = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout;
  return /^\s*[^Z\s]/.test(state) ? pid : null;
}

export const newSite = () => (hasPostgresServer ? serverSite() : embeddedSite());

export function moveTo(site) {
  for (const [name, value] of Object.entries(site)) vi.stubEnv(name, value);
}

/** Like `moveTo`. An embedded database is kept running, since starting it for each step would take seconds. */
export async function moveInto(site) {
  moveTo(site);
  if (site.DATABASE_URL === "") onTestFinished((await attachEmbedded(site.VETBOARD_DATA_DIR)).detach);
}

/** On embedded Postgres that is the test's own site, emptied, since it takes seconds to start another. */
export async function moveIntoUnusedSite() {
  if (hasPostgresServer) return moveTo(await serverSite());
  vi.unstubAllEnvs();
  await emptyDatabase();
}

/** Runs `work` on the site that the settings now name, and not on the test's own. */
export async function onThatSite(work) {
  const own = connection();
  const close = await openDatabase();
  return work().finally(() => close().then(() => setConnection(own)));
}

/** Of a backup. */
export const linesOf = (file) => zlib.gunzipSync(fs.readFileSync(file)).toString().trimEnd().split("\n");
