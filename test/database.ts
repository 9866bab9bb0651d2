// Gives each test file its own database, and each test an empty one.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, beforeEach, inject } from "vitest";
import { openDatabase } from "@/lib/db/engine/open";
import { emptyDatabase } from "./empty-database";
import { onServer, urlOfDatabase } from "./server-databases";

const template = inject("template");
const name = `vetboard_test_${randomBytes(4).toString("hex")}`;
const dataDir = path.join(template.folder, name);
let close = async () => {};

beforeAll(async () => {
  for (const variable of Object.keys(process.env).filter((key) =>
    /^GITHUB_|^VETBOARD_(URL|SECRET)/.test(key),
  )) {
    delete process.env[variable];
  }
  fs.cpSync(path.join(template.folder, "template"), dataDir, { recursive: true });
  if (template.database) await onServer(`CREATE DATABASE ${name} TEMPLATE ${template.database}`);
  process.env.DATABASE_URL = template.database ? urlOfDatabase(name) : "";
  process.env.VETBOARD_DATA_DIR = dataDir;
  close = await openDatabase();
});

beforeEach(emptyDatabase);

afterAll(async () => {
  await close();
  if (template.database) await onServer(`DROP DATABASE ${name} WITH (FORCE)`);
  fs.rmSync(dataDir, { recursive: true, force: true });
});
