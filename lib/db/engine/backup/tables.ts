import type { ClientBase } from "pg";
import { Prisma } from "@/lib/db/generated/client";

/** Each table comes after those that it refers to. Tables that are not Vetboard's are named apart. */
export async function listTables(client: ClientBase): Promise<{ own: string[]; foreign: string[] }> {
  const { rows } = await client.query<{ name: string; parents: string[] }>(`
    SELECT t.relname::text AS name, array(
      SELECT p.relname::text FROM pg_constraint c JOIN pg_class p ON p.oid = c.confrelid WHERE c.conrelid = t.oid
    ) AS parents
    FROM pg_class t
    WHERE t.relkind = 'r' AND t.relnamespace = quote_ident(current_schema())::regnamespace AND t.relname <> '_prisma_migrations'
    ORDER BY 1`);
  const ordered = new Set<string>();
  const visited = new Set<string>();
  const visit = (name: string): void => {
    if (visited.has(name)) return;
    visited.add(name);
    for (const parent of rows.find((row) => row.name === name)?.parents ?? []) visit(parent);
    ordered.add(name);
  };
  for (const { name } of rows) visit(name);
  const isOwn = (name: string) => Object.hasOwn(Prisma.ModelName, name);
  return { own: [...ordered].filter(isOwn), foreign: [...ordered].filter((name) => !isOwn(name)) };
}
