// A Postgres server as a host might run it: in another time zone, with a self-signed certificate, and with PgBouncer.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import pg from "pg";
import { vi } from "vitest";
import { freePort } from "@/bench/speed/processes";

const VERSIONS = "/usr/lib/postgresql";

/** Postgres and PgBouncer refuse to run as root. */
const idOfPostgres = (flag) => Number(execFileSync("id", [flag, "postgres"]));
const account = process.getuid() === 0 ? { uid: idOfPostgres("-u"), gid: idOfPostgres("-g") } : {};

export async function startHostedPostgres() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "vetboard-hosted-"));
  if (account.uid) fs.chownSync(folder, account.uid, account.gid);
  const options = { ...account, cwd: folder, stdio: "ignore" };
  const [version] = fs.readdirSync(VERSIONS).sort((a, b) => b - a);
  const run = (program, args) =>
    execFileSync(path.join(VERSIONS, version, "bin", program), args.split(" "), options);
  const write = (name, text) => fs.writeFileSync(path.join(folder, name), text);
  const port = await freePort();

  run("initdb", "--username=postgres --encoding=UTF8 --locale=C.UTF-8 --no-sync -D data");
  const certificate =
    "req -x509 -nodes -newkey rsa:2048 -subj /CN=elsewhere -keyout data/server.key -out data/server.crt";
  execFileSync("openssl", certificate.split(" "), options);
  write("data/pg_hba.conf", "local all all trust\nhostssl all all 127.0.0.1/32 scram-sha-256\n");
  write(
    "data/postgresql.auto.conf",
    `listen_addresses = '127.0.0.1'
    port = ${port}
    unix_socket_directories = '${folder}'
    ssl = on
    timezone = 'America/New_York'
    datestyle = 'SQL, DMY'
    `,
  );
  run("pg_ctl", "start -D data -l log");

  // With fewer sessions than clients, taken in turn, no client keeps its own.
  write("users.txt", '"app" ""\n');
  write(
    "pgbouncer.ini",
    `[databases]
    * = host=${folder} port=${port}
    [pgbouncer]
    unix_socket_dir = ${folder}
    listen_port = 1
    auth_type = trust
    auth_file = users.txt
    pool_mode = transaction
    default_pool_size = 4
    server_round_robin = 1
    `,
  );
  const pooler = spawn("/usr/sbin/pgbouncer", ["pgbouncer.ini"], options);
  await vi.waitUntil(() => fs.existsSync(path.join(folder, ".s.PGSQL.1")), { timeout: 20_000 });

  const bySocket = (user, database, socketPort) =>
    `postgres://${user}@localhost:${socketPort}/${database}?host=${folder}`;
  async function asAdmin(database, statement) {
    const client = new pg.Client(bySocket("postgres", database, port));
    await client.connect();
    return (await client.query(statement).finally(() => client.end())).rows;
  }
  await asAdmin("postgres", "CREATE ROLE app LOGIN PASSWORD 'password'");

  let databases = 0;
  return {
    /** With its addresses for the role `app`, which is no superuser. */
    async newDatabase({ owner = "app" } = {}) {
      const name = `site_${++databases}`;
      await asAdmin("postgres", `CREATE DATABASE ${name} OWNER ${owner}`);
      return {
        name,
        direct: bySocket("app", name, port),
        pooled: bySocket("app", name, 1),
        overTcp: `postgres://app:password@127.0.0.1:${port}/${name}`,
        admin: bySocket("postgres", name, port),
        asAdmin: (statement) => asAdmin(name, statement),
      };
    },
    async stop() {
      pooler.kill();
      await once(pooler, "exit");
      run("pg_ctl", "stop -m immediate -D data");
      fs.rmSync(folder, { recursive: true });
    },
  };
}
