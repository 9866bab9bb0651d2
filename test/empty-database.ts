import { connection } from "@/lib/db/engine/connection";

export async function emptyDatabase() {
  const { pool } = connection();
  const { rows } = await pool.query(
    "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'",
  );
  const deletions = rows.map(({ tablename }) => `DELETE FROM "${tablename}";`).join("");
  await pool.query(`DELETE FROM "Project"; ${deletions} DELETE FROM pgboss.job`);
}
