// The Postgres schemas that hold a site. Several sites can share a database.
import type { ClientBase } from "pg";
import { log } from "@/lib/log";

const LAST_MIGRATION_OF_0_1_0 = "20261225200000_queue_indexes";

/** pg-boss has a schema of its own, and takes only a short, plain name for it. */
export const jobsSchemaOf = (schema: string): string =>
  schema === "public" ? "pgboss" : `pgboss_${schema.toLowerCase().replace(/\W/g, "_")}`.slice(0, 50);

/** The one that `?schema=` names, or else the first on the search path. It may not exist yet. */
export async function chooseSchema(client: ClientBase, named: string | null): Promise<string> {
  if (named === null) return firstOnSearchPath(client);
  if (named === "public" || !(await wasIgnoredBefore(client, named))) return named;
  log.warn(
    `This site is in the schema “public”, where 0.1.0 put it. Take ?schema=${named} out of DATABASE_URL.`,
  );
  return "public";
}

async function firstOnSearchPath(client: ClientBase): Promise<string> {
  // current_schema() passes over a schema that does not exist, or that the role may not use.
  const { rows } = await client.query<{ name: string | null }>(`
    SELECT coalesce(current_schema(), (
      SELECT (parse_ident(entry))[1] FROM unnest(string_to_array(current_setting('search_path'), ',')) entry
      WHERE trim(entry, ' "') NOT IN ('$user', '') LIMIT 1)) AS name`);
  return rows[0]?.name ?? "public";
}

/**
 * Version 0.1.0 ignored `?schema=`. A site that is upgraded with the parameter stays in `public`, and remembers the
 * name, so that another name still makes another site.
 */
async function wasIgnoredBefore(client: ClientBase, named: string): Promise<boolean> {
  const { rows: sites } = await client.query<{ schema: string }>(
    `
    SELECT relnamespace::regnamespace::text AS schema FROM pg_class
    WHERE relname = 'SiteFact' AND has_table_privilege(oid, 'INSERT')
      AND relnamespace IN (SELECT oid FROM pg_namespace WHERE nspname IN ('public', $1))`,
    [named],
  );
  if (sites.length !== 1 || sites[0]?.schema !== "public") return false;
  await client.query(
    `
    INSERT INTO public."SiteFact" (name, value) SELECT 'ignoredSchema', $1
    WHERE NOT EXISTS (SELECT FROM public._prisma_migrations WHERE migration_name > $2) ON CONFLICT DO NOTHING`,
    [named, LAST_MIGRATION_OF_0_1_0],
  );
  const remembered = `SELECT FROM public."SiteFact" WHERE name = 'ignoredSchema' AND value = $1`;
  return (await client.query(remembered, [named])).rowCount === 1;
}
