import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { embeddedSite, hasPostgresServer, scratchFolder } from "@/test/scratch-sites";
import { diskFullError } from "./disk-full";
import { attachEmbedded } from "./embedded/attach";

/** The database recovers at its next checkpoint, which would otherwise be half a minute away. */
const FAST_TIMERS =
  "--import=data:text/javascript,{const{setInterval}=globalThis;globalThis.setInterval=(run,ms)=>setInterval(run,ms/5)}";

test.skipIf(hasPostgresServer)(
  "a full disk is named, loses nothing, and needs only room",
  { timeout: 180_000 },
  async ({ skip }) => {
    const disk = scratchFolder();
    skip(
      spawnSync("mount", ["-t", "tmpfs", "-o", "size=120m", "tmpfs", disk]).status !== 0,
      "A small disk needs root.",
    );
    onTestFinished(() => void spawnSync("umount", ["--lazy", disk]));
    const { VETBOARD_DATA_DIR: dataDir } = embeddedSite(path.join(disk, "data"));
    vi.stubEnv("VETBOARD_DATA_DIR", dataDir);
    vi.stubEnv("NODE_OPTIONS", FAST_TIMERS);
    const { url, detach } = await attachEmbedded(dataDir);
    const pool = new pg.Pool({ connectionString: url }).on("error", () => {});
    await pool.query("CREATE TABLE kept (n int); INSERT INTO kept VALUES (0)");

    const filler = path.join(disk, "filler");
    expect(() => fs.writeFileSync(filler, Buffer.alloc(120e6))).toThrow(/ENOSPC/);
    // Running out of room for the log, and not for a table, is what makes Postgres panic.
    let acknowledged = 0;
    const failure = await (async () => {
      for (; ; acknowledged++) await pool.query("SELECT pg_switch_wal(); UPDATE kept SET n = n + 1");
    })().catch((error) => error);
    expect(diskFullError(failure).message).toMatch(/disk is full/);

    fs.rmSync(filler);
    const stored = async () => (await pool.query("UPDATE kept SET n = n RETURNING n")).rows[0].n;
    await expect.poll(stored, { timeout: 90_000 }).toBeGreaterThanOrEqual(acknowledged);
    expect(diskFullError(new Error("Something else"))).toBeNull();
    await pool.end().then(detach);
  },
);
