import { type Client, type ClientBase, DatabaseError, escapeIdentifier } from "pg";
import { Prisma } from "@/lib/db/generated/client";
import { AppError } from "@/lib/errors";
import { jobsSchemaOf } from "./schemas";

const INSUFFICIENT_PRIVILEGE = "42501";

const MISSING_GRANTS = `
  WITH wanted AS (
    SELECT name, n.oid FROM unnest(ARRAY[$1::text, $2::text]) name LEFT JOIN pg_namespace n ON n.nspname = name)
  SELECT format('GRANT %s TO %I;', privilege, current_user) AS statement FROM (
    SELECT 1, format('CREATE ON DATABASE %I', current_database()) FROM wanted
    WHERE NOT has_database_privilege(current_database(), 'CREATE')
      -- pg-boss needs it until it has its tables, even in a schema that was made for it.
      AND (oid IS NULL OR name = $2 AND NOT EXISTS (SELECT FROM pg_class WHERE relnamespace = wanted.oid))
    UNION SELECT 2, format('USAGE, CREATE ON SCHEMA %I', name) FROM wanted
    WHERE NOT (has_schema_privilege(oid, 'USAGE') AND has_schema_privilege(oid, 'CREATE'))
    UNION SELECT 3, format('ALL ON ALL TABLES IN SCHEMA %I', name)
    FROM wanted JOIN pg_class t ON t.relnamespace = wanted.oid AND t.relkind IN ('r', 'p'),
      unnest(ARRAY['SELECT', 'INSERT', 'UPDATE', 'DELETE']) action
    WHERE (name = $2 OR t.relname = ANY($3::text[])) AND NOT has_table_privilege(t.oid, action)
    UNION SELECT 3, format('ALL ON ALL SEQUENCES IN SCHEMA %I', name)
    FROM wanted JOIN pg_class t ON t.relnamespace = wanted.oid
    WHERE split_part(t.relname, '_', 1) = ANY($3::text[])
      AND CASE WHEN t.relkind = 'S' THEN NOT has_sequence_privilege(t.oid, 'USAGE') END
  ) missing (step, privilege) ORDER BY step, privilege`;

const lacksPrivileges = (statements: string[]) =>
  new AppError(
    "unavailable",
    `The role in DATABASE_URL lacks privileges. Have the database's owner run: ${statements.join(" ")}`,
  );

/** Names every missing grant at once, before any of them makes a statement fail. */
export async function requirePrivileges(client: ClientBase, schema: string): Promise<void> {
  const tables = ["_prisma_migrations", ...Object.keys(Prisma.ModelName)];
  const { rows } = await client.query<{ statement: string }>(MISSING_GRANTS, [
    schema,
    jobsSchemaOf(schema),
    tables,
  ]);
  if (rows.length > 0) throw lacksPrivileges(rows.map(({ statement }) => statement));
}

const isRefusal = (error: unknown): error is DatabaseError =>
  error instanceof DatabaseError && error.code === INSUFFICIENT_PRIVILEGE;

export const refusedConnection = (error: unknown, { database = "", user = "" }: Client): AppError | null =>
  isRefusal(error)
    ? lacksPrivileges([
        `GRANT CONNECT ON DATABASE ${escapeIdentifier(database)} TO ${escapeIdentifier(user)};`,
      ])
    : null;

/** No grant on a table lets another role than its owner alter it. */
export const refusedMigration = (error: unknown): AppError | null =>
  isRefusal(error)
    ? new AppError(
        "unavailable",
        `The role in DATABASE_URL cannot change Vetboard's tables: ${error.message}. Connect as their owner, or run: GRANT that_owner TO this_role;`,
        { cause: error },
      )
    : null;
