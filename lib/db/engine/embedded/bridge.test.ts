import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { PGlite } from "@electric-sql/pglite";
import pg from "pg";
import { expect, test } from "vitest";
import { Bridge } from "./bridge";

test("a transaction that is left open is rolled back, so that others get their turn", async () => {
  const postgres = await PGlite.create({
    loadDataDir: await fs.openAsBlob("dist/cluster/empty.tar.gz", { type: "application/gzip" }),
  });
  const bridge = new Bridge(postgres, 200);
  const server = net.createServer((socket) => bridge.serve(socket).then(() => socket.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const [idler, other] = [1, 2].map(
    () => new pg.Client({ host: "127.0.0.1", port: server.address().port, user: "postgres" }),
  );
  await Promise.all([idler.on("error", () => {}).connect(), other.connect()]);

  await idler.query("BEGIN; CREATE TABLE abandoned (n int)");
  expect((await other.query("SELECT to_regclass('abandoned') AS name")).rows).toEqual([{ name: null }]);
  await expect(idler.query("COMMIT")).rejects.toThrow();

  await other.end();
  await once(server.close(), "close");
  await postgres.close();
});
