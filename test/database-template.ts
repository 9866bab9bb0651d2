// Makes one migrated database, which each test file copies. TEST_DATABASE_URL chooses a Postgres server.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { openDatabase } from "@/lib/db/engine/open";
import { onServer, urlOfDatabase } from "./server-databases";

export default async function makeTemplate(project) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "vetboard-test-"));
  const database = process.env.TEST_DATABASE_URL ? `vetboard_template_${process.pid}` : null;
  if (database) await onServer(`CREATE DATABASE ${database}`);
  process.env.DATABASE_URL = database ? urlOfDatabase(database) : "";
  process.env.VETBOARD_DATA_DIR = path.join(folder, "template");
  fs.mkdirSync(process.env.VETBOARD_DATA_DIR);
  await (await openDatabase())();
  project.provide("template", { folder, database });

  return async () => {
    if (database) await onServer(`DROP DATABASE ${database} WITH (FORCE)`);
    fs.rmSync(folder, { recursive: true, force: true });
  };
}
