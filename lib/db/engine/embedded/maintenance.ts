import { setTimeout as sleep } from "node:timers/promises";
import type { PGlite } from "@electric-sql/pglite";
import type { Bridge } from "./bridge";

type Chore = { command: "VACUUM" | "ANALYZE"; relid: number };

// Clients wait for a vacuum, and its time grows with the changes. So its threshold does not grow with the table.
const DUE_CHORES = `
  SELECT 'VACUUM' AS command, relid FROM pg_stat_all_tables WHERE n_dead_tup + n_ins_since_vacuum > 1000
  UNION ALL
  SELECT 'ANALYZE', relid FROM pg_stat_user_tables JOIN pg_class ON oid = relid
  WHERE n_mod_since_analyze > 50 + reltuples / 10`;

/**
 * Does the work of the background processes that PGlite lacks: a checkpoint, and autovacuum's for tables that have changed.
 * A request takes several turns, so without the pauses it would wait for a chore before each.
 */
export async function maintain(bridge: Bridge, pauseMs = 1_000): Promise<void> {
  const due = await bridge.betweenTransactions((postgres) => postgres.query<Chore>(DUE_CHORES));
  await bridge.betweenTransactions((postgres) => postgres.exec("CHECKPOINT"));
  for (const chore of due.rows) {
    await sleep(pauseMs);
    await bridge.betweenTransactions((postgres) => doChore(postgres, chore));
  }
}

async function doChore(postgres: PGlite, { command, relid }: Chore): Promise<void> {
  // A migration or a restore may have dropped the table since the last turn.
  const { rows } = await postgres.query<{ name: string }>(
    "SELECT oid::regclass::text AS name FROM pg_class WHERE oid = $1",
    [relid],
  );
  for (const { name } of rows) await postgres.exec(`${command} ${name}`);
}
