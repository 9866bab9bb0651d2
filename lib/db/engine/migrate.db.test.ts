import { expect, onTestFinished, test } from "vitest";
import { connection } from "./connection";
import { migrate, shippedMigrations } from "./migrate";

const later = (sql) => ({ name: "29990101000000_later", sql, checksum: sql.length.toString() });

async function borrowClient() {
  const client = await connection().pool.connect();
  onTestFinished(async () => {
    await client.query(
      "DROP TABLE IF EXISTS later; DELETE FROM _prisma_migrations WHERE migration_name LIKE '2999%'",
    );
    client.release();
  });
  return client;
}

test("a migration runs once, and an older program then refuses the database", async () => {
  const client = await borrowClient();
  const migrations = [...shippedMigrations(), later("CREATE TABLE later (n int)")];
  await migrate(client, "public", migrations);
  await migrate(client, "public", migrations);
  await expect(migrate(client, "public")).rejects.toThrow(/newer than this Vetboard/);
  await expect(migrate(client, "public", [...shippedMigrations(), later("SELECT 1")])).rejects.toThrow(
    /was edited/,
  );
});

test("a migration that fails leaves nothing behind", async () => {
  const client = await borrowClient();
  await expect(
    migrate(client, "public", [...shippedMigrations(), later("CREATE TABLE later (n int); SELECT 1/0")]),
  ).rejects.toThrow(/zero/);
  expect((await client.query("SELECT to_regclass('later') AS name")).rows).toEqual([{ name: null }]);
  await migrate(client, "public");
});
