import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { ClientBase } from "pg";
import { AppError } from "@/lib/errors";
import { packageRoot } from "@/lib/package-root";

export type Migration = { name: string; sql: string; checksum: string };

// Prisma's own table and lock, so that its tools agree about what has been applied.
const PRISMA_LOCK = 72707369;
const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY,
  checksum varchar(64) NOT NULL,
  finished_at timestamptz,
  migration_name varchar(255) NOT NULL,
  logs text,
  rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(),
  applied_steps_count integer NOT NULL DEFAULT 0
)`;

export function shippedMigrations(): Migration[] {
  const folder = path.join(packageRoot, "prisma", "migrations");
  const names = fs.readdirSync(folder).filter((name) => /^\d+_/.test(name));
  return names.sort().map((name) => {
    const sql = fs.readFileSync(path.join(folder, name, "migration.sql"), "utf8");
    return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
  });
}

/** Applies what is missing, all or nothing. Prisma's own engine is a download that may be out of reach. */
export const migrate = (
  client: ClientBase,
  schema: string,
  migrations = shippedMigrations(),
): Promise<void> => inMigration(client, schema, () => applyMigrations(client, migrations));

/** One transaction in `schema`, which is made if needed. No other process migrates meanwhile. */
export async function inMigration(
  client: ClientBase,
  schema: string,
  work: () => Promise<void>,
): Promise<void> {
  await client.query("BEGIN");
  try {
    await client.query("SELECT pg_advisory_xact_lock($1)", [PRISMA_LOCK]);
    // Even with IF NOT EXISTS, creating it would need a privilege on the database.
    const { rowCount } = await client.query("SELECT FROM pg_namespace WHERE nspname = $1", [schema]);
    if (rowCount === 0) await client.query(`CREATE SCHEMA ${client.escapeIdentifier(schema)}`);
    await client.query(`SET LOCAL search_path = ${client.escapeIdentifier(schema)}`);
    await work();
    await client.query("COMMIT");
  } catch (error) {
    // With the connection lost, the first error is the one that says why.
    await client.query("ROLLBACK").catch(() => {});
    throw error;
  }
}

export async function applyMigrations(client: ClientBase, migrations: Migration[]): Promise<void> {
  await client.query(CREATE_HISTORY);
  const applied = await appliedNames(client, migrations);
  for (const { name, sql, checksum } of migrations.filter((migration) => !applied.has(migration.name))) {
    await client.query(sql);
    await client.query(
      `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
       VALUES ($1, $2, $3, now(), 1)`,
      [randomUUID(), checksum, name],
    );
  }
}

async function appliedNames(client: ClientBase, migrations: Migration[]): Promise<Set<string>> {
  const { rows } = await client.query<{ name: string; checksum: string; finished: boolean }>(
    `SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS finished
     FROM _prisma_migrations WHERE rolled_back_at IS NULL`,
  );
  for (const { name, checksum, finished } of rows) {
    const shipped = migrations.find((migration) => migration.name === name);
    if (!shipped) {
      throw new AppError(
        "conflict",
        `The database is newer than this Vetboard (it has ${name}). Upgrade Vetboard.`,
      );
    }
    if (shipped.checksum !== checksum || !finished) {
      throw new AppError(
        "conflict",
        `The migration ${name} was edited after it was applied, or did not finish.`,
      );
    }
  }
  return new Set(rows.map((row) => row.name));
}
