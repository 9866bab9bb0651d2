// Makes one migrated database to copy. TEST_DATABASE_URL chooses a Postgres server.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { attachEmbedded } from "@/lib/db/engine/embedded/attach";
import { openDatabase } from "@/lib/db/engine/open";
import { onServer, urlOfDatabase } from "./server-databases";

export default async function makeTemplate(project) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "vetboard-test-"));
  const database = process.env.TEST_DATABASE_URL ? `vetboard_template_${process.pid}` : null;
  if (database) await onServer(`CREATE DATABASE ${database}`);
  const template = path.join(folder, "template");
  process.env.DATABASE_URL = database ? urlOfDatabase(database) : "";
  process.env.VETBOARD_DATA_DIR = template;
  fs.mkdirSync(template);
  await (await openDatabase())();
  project.provide("template", { folder, database });

  // Embedded Postgres is slow until its code has been compiled, so each worker keeps one running for all its files.
  const workers = Array.from({ length: database ? 0 : project.config.maxWorkers }, (_, index) => {
    const dataDir = path.join(folder, `worker-${index + 1}`);
    fs.cpSync(template, dataDir, { recursive: true });
    return dataDir;
  });
  const attachments = await Promise.all(workers.map(attachEmbedded));

  return async () => {
    await Promise.all(attachments.map(({ detach }) => detach()));
    if (database) await onServer(`DROP DATABASE ${database} WITH (FORCE)`);
    fs.rmSync(folder, { recursive: true, force: true });
  };
}
