import fs from "node:fs";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { packageRoot } from "@/lib/package-root";

type NodeFileSystem = { NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } } };

// Every client waits for an ANALYZE. With the default of 100, that of a big table takes over a second.
const SMALL_SAMPLES = "default_statistics_target=10";

/** Opens the cluster in `folder`, creating it if needed, so that a commit is on disk before it is acknowledged. */
export async function openCluster(folder: string): Promise<PGlite> {
  if (!fs.existsSync(folder)) await createCluster(folder);
  const withFsync = PGlite.defaultStartParams.filter((parameter) => parameter !== "-F");
  const postgres = await PGlite.create(folder, {
    startParams: [...withFsync, "-c", "wal_sync_method=fsync", "-c", SMALL_SAMPLES],
  });
  // PGlite's file system accepts fsync and does nothing.
  (postgres.Module as unknown as NodeFileSystem).NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fs.fsyncSync(nfd);
    return 0;
  };
  await postgres.exec("SET TIME ZONE 'UTC'");
  return postgres;
}

// A half-made cluster never opens, so it gets its name only once it is whole.
async function createCluster(folder: string): Promise<void> {
  const unfinished = `${folder}.unfinished`;
  fs.rmSync(unfinished, { recursive: true, force: true });
  const loadDataDir = await fs.openAsBlob(path.join(packageRoot, "dist/cluster/empty.tar.gz"), {
    type: "application/gzip",
  });
  await (await PGlite.create(unfinished, { loadDataDir })).close();
  for (const name of fs.readdirSync(unfinished, { recursive: true, encoding: "utf8" })) {
    flush(path.join(unfinished, name));
  }
  fs.renameSync(unfinished, folder);
  flush(path.dirname(folder));
}

function flush(file: string): void {
  const descriptor = fs.openSync(file, "r");
  fs.fsyncSync(descriptor);
  fs.closeSync(descriptor);
}
