import { connection } from "@/lib/db/engine/connection";
import { insertProject } from "@/lib/db/projects/projects";
import { makeIssues, writeIssues } from "./items";
import { millisecondsOf, rounded } from "./load";
import { type Database, SLUG, useNewDatabase, vetboard, withDatabase } from "./site";

const ISSUES = 18_000;
const ROWS_A_STATEMENT = 1_000;
const TABLES = ["Finding", "Revision"];

export async function measureImport(): Promise<void> {
  const file = writeIssues(makeIssues(ISSUES));
  console.table({ server: await compare("server", file), embedded: await compare("embedded", file) });
}

/** The whole command, against inserting the rows that it made into another empty database. */
async function compare(database: Database, file: string) {
  await useNewDatabase(database);
  const { importMs, batches } = await withDatabase(async () => ({
    importMs: await millisecondsOf(() => vetboard("import", file, "--project", SLUG)),
    batches: await readBatches(),
  }));
  await useNewDatabase(database);
  const insertMs = await withDatabase(async () => {
    await insertProject({ slug: SLUG });
    return millisecondsOf(async () => {
      for (const { name, rows } of batches) {
        const insert = `INSERT INTO "${name}" SELECT * FROM json_populate_recordset(NULL::"${name}", $1)`;
        await connection().pool.query(insert, [rows]);
      }
    });
  });
  return {
    "import s": rounded(importMs / 1000),
    "raw insert s": rounded(insertMs / 1000),
    ratio: rounded(importMs / insertMs, 2),
  };
}

async function readBatches() {
  const batches: { name: string; rows: string }[] = [];
  for (const name of TABLES) {
    const { rows } = await connection().pool.query<{ rows: string }>(`
      SELECT json_agg(stored)::text AS rows
      FROM (SELECT stored, row_number() OVER () AS position FROM "${name}" stored) numbered
      GROUP BY position / ${ROWS_A_STATEMENT}`);
    batches.push(...rows.map((batch) => ({ name, ...batch })));
  }
  return batches;
}
