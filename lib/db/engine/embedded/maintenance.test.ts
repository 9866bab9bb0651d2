import fs from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { expect, test } from "vitest";
import { Bridge } from "./bridge";
import { maintain } from "./maintenance";

test("only tables that have changed are vacuumed and analyzed, and others have a turn meanwhile", async () => {
  const postgres = await PGlite.create({
    loadDataDir: await fs.openAsBlob("dist/cluster/empty.tar.gz", { type: "application/gzip" }),
  });
  const bridge = new Bridge(postgres);
  await postgres.exec(`
    CREATE TABLE "Busy" AS SELECT generate_series(1, 2000) AS n;
    CREATE TABLE "Gone" AS SELECT generate_series(1, 2000) AS n;
    CREATE TABLE "Quiet" AS SELECT generate_series(1, 10) AS n;
    SELECT pg_stat_force_next_flush()`);
  const counts = async () => {
    const { rows } = await postgres.query(
      "SELECT relname, vacuum_count, analyze_count FROM pg_stat_user_tables WHERE schemaname = 'public' ORDER BY 1",
      [],
      { rowMode: "array" },
    );
    return rows;
  };

  await Promise.all([
    maintain(bridge, 0),
    bridge.betweenTransactions(() => postgres.exec('DROP TABLE "Gone"')),
  ]);
  await maintain(bridge, 0);

  expect(await counts()).toEqual([
    ["Busy", 1, 1],
    ["Quiet", 0, 0],
  ]);
  await postgres.close();
});
