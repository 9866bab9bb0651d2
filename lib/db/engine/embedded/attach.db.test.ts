import fs from "node:fs";
import path from "node:path";
import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { databasePid, embeddedSite, hasPostgresServer, scratchFolder } from "@/test/scratch-sites";
import { attachEmbedded } from "./attach";

async function attach(dataDir) {
  const { url, detach } = await attachEmbedded(dataDir);
  const pool = new pg.Pool({ connectionString: url }).on("error", () => {});
  const close = async () => {
    if (!pool.ending) await pool.end().then(detach);
  };
  onTestFinished(close);
  return {
    pool,
    close,
    count: async () => (await pool.query("SELECT count(*)::int FROM kept")).rows[0].count,
  };
}

describe.skipIf(hasPostgresServer)("the embedded database", () => {
  test("has one owner, serves a client after the first has left, and ends with the last", async () => {
    const { VETBOARD_DATA_DIR: dataDir } = embeddedSite(
      path.join(scratchFolder(), "deep-folder-".repeat(12)),
    );
    const [first, second] = await Promise.all([attach(dataDir), attach(dataDir)]);
    await first.pool.query("CREATE TABLE kept (n int); INSERT INTO kept VALUES (1)");
    await first.close();
    expect(await second.count()).toBe(1);
    expect((await second.pool.query("SHOW fsync")).rows).toEqual([{ fsync: "on" }]);
    await second.close();
    await expect.poll(() => databasePid(dataDir), { timeout: 20_000 }).toBeNull();
  });

  test("keeps concurrent transactions apart, and reports a commit that fails", async () => {
    const { pool, count } = await attach(embeddedSite().VETBOARD_DATA_DIR);
    await pool.query("CREATE TABLE kept (n int UNIQUE DEFERRABLE INITIALLY DEFERRED)");
    const transact = async (values, ending) => {
      const client = await pool.connect();
      await client.query("BEGIN");
      for (const n of values) await client.query("INSERT INTO kept VALUES ($1)", [n]);
      await client.query(ending).finally(() => client.release());
    };
    await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((n) => transact([n, -n], n % 2 ? "COMMIT" : "ROLLBACK")));
    await expect(transact([9, 9], "COMMIT")).rejects.toThrow(/duplicate key/);
    expect(await count()).toBe(8);
  });

  test("rolls back the transaction of a client that vanishes", async () => {
    const { pool, count } = await attach(embeddedSite().VETBOARD_DATA_DIR);
    await pool.query("CREATE TABLE kept (n int)");
    const client = await pool.connect();
    await client.query("BEGIN; INSERT INTO kept VALUES (1)");
    client.on("error", () => {}).connection.stream.destroy();
    client.release(true);
    expect(await count()).toBe(0);
  });

  test("starts over after a first start that was cut short, and again after it is killed", {
    timeout: 180_000,
  }, async () => {
    const dataDir = scratchFolder();
    fs.mkdirSync(path.join(dataDir, "postgres.unfinished"));
    fs.writeFileSync(path.join(dataDir, "postgres.unfinished", "PG_VERSION"), "");
    const { pool, count } = await attach(dataDir);
    await pool.query("CREATE TABLE kept (n int); INSERT INTO kept VALUES (1)");
    process.kill(databasePid(dataDir), "SIGKILL");
    await expect.poll(count, { timeout: 60_000 }).toBe(1);
  });
});
