// Gives each test an empty database, which no other test is using.
import { randomBytes } from "node:crypto";
import path from "node:path";
import { afterAll, beforeAll, beforeEach, inject, vi } from "vitest";
import { openDatabase } from "@/lib/db/engine/open";
import { emptyDatabase } from "./empty-database";
import { onServer, urlOfDatabase } from "./server-databases";

const template = inject("template");
const name = `vetboard_test_${randomBytes(4).toString("hex")}`;
const dataDir = path.join(template.folder, `worker-${process.env.VITEST_POOL_ID}`);
let close = async () => {};

beforeAll(async () => {
  for (const variable of Object.keys(process.env).filter((key) =>
    /^GITHUB_|^VETBOARD_(URL|SECRET)/.test(key),
  )) {
    delete process.env[variable];
  }
  if (template.database) await onServer(`CREATE DATABASE ${name} TEMPLATE ${template.database}`);
  process.env.DATABASE_URL = template.database ? urlOfDatabase(name) : "";
  process.env.VETBOARD_DATA_DIR = dataDir;
  close = await openDatabase();
});

beforeEach(emptyDatabase);

afterAll(async () => {
  await close();
  if (template.database) await onServer(`DROP DATABASE ${name} WITH (FORCE)`);
  vi.unstubAllEnvs();
  vi.resetModules();
  // The log adds its listener each time that it is loaded.
  process.stderr.removeAllListeners("error");
});
