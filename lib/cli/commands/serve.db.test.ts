import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "@/bench/speed/processes";
import { runCommand, spawnCommand, startServer } from "@/e2e/support/process";
import { jsonLines, restIssues } from "@/test/issues";
import { databasePid, embeddedSite, hasPostgresServer, newSite } from "@/test/scratch-sites";

test("no acknowledged vote is lost to kill -9, and Ctrl-C stops every process", {
  timeout: 240_000,
}, async () => {
  const env = await newSite();
  const serve = async () => {
    const server = await startServer({ env });
    onTestFinished(() => server.stop("SIGKILL"));
    return server;
  };
  const first = await serve();
  await runCommand(["import", "-"], { env, input: jsonLines(restIssues(60)) });
  const token = (await runCommand(["token", "create", "voter"], { env })).stdout;
  expect(token).toMatch(/^vb_\w+\n$/);
  const call = (server, path, init = {}) =>
    fetch(`${server.url}/api/v1/${path}`, { ...init, headers: { authorization: `Bearer ${token}` } });
  const idsOn = async (server, query) =>
    (await (await call(server, `projects/default/findings?limit=200&${query}`)).json()).items.map(
      ({ id }) => id,
    );

  const acknowledged = [];
  const pids = [first.pid, databasePid(env.VETBOARD_DATA_DIR)].filter(Boolean);
  await Promise.allSettled(
    (await idsOn(first, "")).map(async (id) => {
      const { ok } = await call(first, `findings/${id}/vote`, { method: "PUT", body: '{"verdict":"bug"}' });
      if (ok && acknowledged.push(id) === 20) for (const pid of pids) process.kill(pid, "SIGKILL");
    }),
  );
  expect(acknowledged.length).toBeGreaterThanOrEqual(20);

  const second = await serve();
  expect(await idsOn(second, "votedByMe=true")).toEqual(expect.arrayContaining(acknowledged));
  expect(await second.stop("SIGINT")).toBe(0);
  await expect.poll(() => databasePid(env.VETBOARD_DATA_DIR), { timeout: 20_000 }).toBeNull();
});

test.skipIf(hasPostgresServer)(
  "with nobody reading its output it goes on serving, says 503 while the database is gone, and stops on SIGTERM",
  { timeout: 180_000 },
  async () => {
    const env = embeddedSite();
    const dataDir = env.VETBOARD_DATA_DIR;
    const port = await freePort();
    const server = spawnCommand(["serve", "--port", String(port)], { env });
    onTestFinished(() => void server.kill("SIGKILL"));
    for (const stream of [server.stdout, server.stderr]) stream.destroy();
    const get = (address) => fetch(`http://127.0.0.1:${port}${address}`);
    const statuses = () =>
      Promise.all(
        ["/", "/p/none", "/api/health", "/icon.svg"].map(async (address) => (await get(address)).status),
      );
    await expect.poll(statuses, { timeout: 60_000 }).toEqual([200, 404, 200, 200]);

    // Without this file the database cannot start again.
    const control = path.join(dataDir, "postgres/global/pg_control");
    fs.renameSync(control, `${control}.away`);
    process.kill(databasePid(dataDir), "SIGKILL");
    await expect.poll(statuses, { timeout: 60_000 }).toEqual([503, 503, 503, 200]);
    expect(await (await get("/")).text()).toContain("The database does not answer.");

    fs.renameSync(`${control}.away`, control);
    await expect.poll(statuses, { timeout: 60_000 }).toEqual([200, 404, 200, 200]);
    server.kill("SIGTERM");
    expect(await once(server, "exit")).toEqual([0, null]);
  },
);

test("a reader that stops early fails no export, and hides no failure", async () => {
  const exitCodeOf = async (args, input) => {
    const child = spawnCommand(args, {});
    child.stdout.destroy();
    child.stdin.end(input);
    return (await once(child, "exit"))[0];
  };
  expect(await exitCodeOf(["import", "-"], `${jsonLines(restIssues(2))}{"number":3}`)).toBe(1);
  expect(await exitCodeOf(["export"])).toBe(0);
});

test("a busy port gives one line that names it", async () => {
  const taken = net.createServer().listen(0, "127.0.0.1");
  await once(taken, "listening");
  onTestFinished(() => void taken.close());
  const { port } = taken.address();
  expect(await runCommand(["serve", "--port", String(port)])).toEqual({
    code: 1,
    stdout: "",
    stderr: `vetboard: Port ${port} is in use. Stop what uses it, or choose another with --port.\n`,
  });
});

test.each([
  [{ DATABASE_URL: "mysql://localhost" }, "DATABASE_URL"],
  [{ DATABASE_URL: `postgres:///vetboard?host=${import.meta.dirname}` }, "DATABASE_URL"],
  [{ DATABASE_URL: "", VETBOARD_DATA_DIR: import.meta.filename }, "VETBOARD_DATA_DIR"],
])("a wrong setting gives one line that names it (%#)", async (env, name) => {
  const { code, stderr } = await runCommand(["serve", "--port", "0"], { env });
  expect([code, stderr]).toEqual([1, expect.stringMatching(new RegExp(`^vetboard: .*${name}.*\n$`))]);
});
