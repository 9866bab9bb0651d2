import fs from "node:fs";
import { pipeline } from "node:stream/promises";
import zlib from "node:zlib";
import type { ClientBase } from "pg";
import { connection } from "@/lib/db/engine/connection";
import type { Prisma } from "@/lib/db/generated/client";
import { AppError, messageOf } from "@/lib/errors";
import { type Marker, SIGNATURE } from "./format";
import { listTables } from "./tables";

/** What only running processes need, and what is made again when it is asked for. */
const LEFT_OUT: string[] = [
  "Session",
  "Verification",
  "Lease",
  "RateCount",
  "Highlight",
  "SourceOutline",
  "Snapshot",
  "Computation",
] satisfies Prisma.ModelName[];
const ROWS_A_FETCH = 200;

/** Everything as of one moment. The file gets its name only once it is whole, so a failure spares an older one. */
export async function writeBackup(file: string): Promise<{ rows: number }> {
  const unfinished = `${file}.${process.pid}.unfinished`;
  const written = { rows: 0 };
  const client = await connection().pool.connect();
  try {
    await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
    await client.query(`SET LOCAL search_path = ${client.escapeIdentifier(connection().schema)}`);
    const output = fs.createWriteStream(unfinished, { mode: 0o600, flush: true });
    await pipeline(linesOf(client, written), zlib.createGzip({ level: zlib.constants.Z_BEST_SPEED }), output);
    fs.renameSync(unfinished, file);
    return written;
  } catch (cause) {
    fs.rmSync(unfinished, { force: true });
    throw new AppError("unavailable", `Cannot write a backup to ${file}: ${messageOf(cause)}.`, { cause });
  } finally {
    await client.query("ROLLBACK").finally(() => client.release());
  }
}

async function* linesOf(client: ClientBase, written: { rows: number }): AsyncGenerator<string> {
  const line = (marker: Marker) => `${JSON.stringify(marker)}\n`;
  const applied =
    "SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE rolled_back_at IS NULL ORDER BY 1";
  yield line([SIGNATURE, { migrations: (await client.query(applied)).rows }]);
  for (const table of (await listTables(client)).own.filter((name) => !LEFT_OUT.includes(name))) {
    yield line(["table", table]);
    await client.query(
      `DECLARE dump NO SCROLL CURSOR FOR SELECT row_to_json(t)::text AS json FROM "${table}" t`,
    );
    for (let isLast = false; !isLast; ) {
      const { rows } = await client.query<{ json: string }>(`FETCH ${ROWS_A_FETCH} FROM dump`);
      // Line readers take these two for line ends, and Postgres leaves them bare.
      yield rows
        .map(
          ({ json }) =>
            `${json.replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`)}\n`,
        )
        .join("");
      written.rows += rows.length;
      isLast = rows.length < ROWS_A_FETCH;
    }
    await client.query("CLOSE dump");
  }
  yield line(["end", written]);
}
