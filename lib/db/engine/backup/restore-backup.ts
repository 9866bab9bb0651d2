import type { ClientBase } from "pg";
import { applyMigrations, inMigration, type Migration, shippedMigrations } from "@/lib/db/engine/migrate";
import { withBareDatabase } from "@/lib/db/engine/open";
import { AppError } from "@/lib/errors";
import { readBackup, SIGNATURE } from "./format";
import { listTables } from "./tables";

const BATCH_CHARACTERS = 1_000_000;

/** All or nothing. An older backup is loaded into its own schema, and then migrated. */
export async function restoreBackup(file: string, shipped = shippedMigrations()): Promise<{ rows: number }> {
  const { migrations, rows } = await checkBackup(file, shipped);
  await withBareDatabase(async (client, schema) => {
    await inMigration(client, schema, async () => {
      await clearUnusedSite(client, migrations);
      await applyMigrations(client, migrations);
      await loadRows(client, file);
      await advanceSequences(client);
      await applyMigrations(client, shipped);
      await holdWrites(client);
      // A backup has no outlines.
      await client.query('UPDATE "LocalSource" SET "indexVersion" = NULL');
    });
    await client.query("VACUUM ANALYZE");
  });
  return { rows };
}

/** Reads the whole file before any database is touched, or made. */
async function checkBackup(file: string, shipped: Migration[]) {
  const found = { migrations: [] as Migration[], rows: 0 };
  for await (const line of readBackup(file)) {
    if (line[0] === "end") found.rows = line[1].rows;
    if (line[0] !== SIGNATURE) continue;
    found.migrations = line[1].migrations.map(({ name, checksum }) => {
      const migration = shipped.find(
        (candidate) => candidate.name === name && candidate.checksum === checksum,
      );
      if (!migration)
        throw new AppError(
          "conflict",
          `${file} is from a newer Vetboard (it has ${name}). Upgrade Vetboard.`,
        );
      return migration;
    });
  }
  return found;
}

/** A site that was started and never used counts as empty. */
async function clearUnusedSite(client: ClientBase, wanted: Migration[]): Promise<void> {
  const { own, foreign } = await listTables(client);
  const notEmpty = (what: string) =>
    new AppError("conflict", `The database is not empty: it has ${what}. Restore into a new one.`);
  if (foreign.length > 0) throw notEmpty(`the table ${foreign[0]}`);
  if (own.length === 0) return;
  if (!own.includes("Project") || !own.includes("Reviewer")) throw notEmpty(`the table ${own[0]}`);

  await client.query('LOCK "Project", "Reviewer"');
  const { rowCount } = await client.query(
    'SELECT FROM "Project" UNION ALL SELECT FROM "Reviewer" WHERE NOT "isOwner" LIMIT 1',
  );
  if (rowCount) throw notEmpty("projects or accounts");
  const tables = own.map((name) => client.escapeIdentifier(name)).join(", ");
  const newer = await client.query("SELECT FROM _prisma_migrations WHERE checksum <> ALL($1)", [
    wanted.map(({ checksum }) => checksum),
  ]);
  // Making the types anew would break the prepared statements of a process that is still connected.
  if (newer.rowCount === 0) return void (await client.query(`TRUNCATE ${tables}`));

  await client.query(`DROP TABLE _prisma_migrations, ${tables}`);
  const types = await client.query(
    "SELECT oid::regtype::text AS name FROM pg_type WHERE typtype = 'e' AND typnamespace = quote_ident(current_schema())::regnamespace",
  );
  for (const { name } of types.rows) await client.query(`DROP TYPE ${name}`);
}

async function loadRows(client: ClientBase, file: string): Promise<void> {
  let batch = { table: "", rows: [] as string[], characters: 0 };
  const flush = async (nextTable: string) => {
    const { table, rows } = batch;
    batch = { table: nextTable, rows: [], characters: 0 };
    if (rows.length === 0) return;
    await client.query(
      `INSERT INTO "${table}" SELECT * FROM json_populate_recordset(NULL::"${table}", $1::json)`,
      [`[${rows.join(",")}]`],
    );
  };
  for await (const line of readBackup(file)) {
    if (line[0] === "row") {
      batch.rows.push(line[1]);
      batch.characters += line[1].length;
      if (batch.characters >= BATCH_CHARACTERS) await flush(batch.table);
    } else {
      await flush(line[0] === "table" ? line[1] : "");
    }
  }
}

async function advanceSequences(client: ClientBase): Promise<void> {
  const { rows } = await client.query<{ table: string; column: string }>(`
    SELECT quote_ident(table_name) AS table, column_name::text AS column FROM information_schema.columns
    WHERE table_schema = current_schema() AND column_default LIKE 'nextval(%'`);
  for (const { table, column } of rows) {
    await client.query(`SELECT setval(pg_get_serial_sequence($1, $2), max("${column}")) FROM ${table}`, [
      table,
      column,
    ]);
  }
}

/** GitHub has moved on since the backup, and old votes or labels must not overwrite that unseen. */
async function holdWrites(client: ClientBase): Promise<void> {
  await client.query(`
    UPDATE "Tracker" SET "isHeld" = true, writes = CASE writes WHEN 'on' THEN 'paused' ELSE writes END, "sweptAt" = NULL,
      "sweepStartedAt" = NULL, "sweepCursor" = NULL, "sweepSeen" = '{}', "sweepDone" = 0, "nextSweepAt" = now()`);
}
