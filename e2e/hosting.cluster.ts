// The real command on Postgres as it is hosted.
import path from "node:path";
import pg from "pg";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { migrate, shippedMigrations } from "@/lib/db/engine/migrate";
import { Prisma } from "@/lib/db/generated/client";
import { jsonLines, restIssues } from "@/test/issues";
import { at, sarifLog, sarifResult } from "@/test/sarif";
import { scratchFolder } from "@/test/scratch-sites";
import { startHostedPostgres } from "./support/hosted-postgres";
import { runCommand, startServer } from "./support/process";

const ISSUES = 120;

const host = await startHostedPostgres();
afterAll(() => host.stop());

const tryAt = (DATABASE_URL, args, input = "") => runCommand(args, { env: { DATABASE_URL }, input });

async function runAt(url, args, input = "") {
  const { code, stdout, stderr } = await tryAt(url, args, input);
  expect({ code, stderr: code === 0 ? "" : stderr }).toEqual({ code: 0, stderr: "" });
  return stdout.trim();
}

/** Serves a new project. `review` has a maintainer use every kind of query, several at a time. */
async function serveProject(url) {
  await runAt(url, ["import", "-"], jsonLines(restIssues(ISSUES)));
  const token = await runAt(url, ["token", "create", "lead", "--role", "maintainer"]);
  const server = await startServer({ env: { DATABASE_URL: url } });
  onTestFinished(() => server.stop("SIGKILL"));
  async function call(address, method = "GET", body = undefined) {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(server.url + address, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    expect([address, response.status]).toEqual([address, 200]);
    return text;
  }
  const PROJECT = "/api/v1/projects/default";
  async function reviewOne() {
    const { id } = JSON.parse(await call(`${PROJECT}/next`));
    await call(`/api/v1/findings/${id}/vote`, "PUT", { verdict: "bug", reason: String(Math.random()) });
    await call(`/p/default/findings/${id}`);
    for (const part of ["findings", "findings?status=expert&level=error", "report", "leaderboard", "votes"])
      await call(`${PROJECT}/${part}`);
  }
  const review = () => Promise.all(Array.from({ length: 8 }, reviewOne));
  return { server, review };
}

const complaintsOf = (server) => server.output.split("\n").filter((line) => line.startsWith("{"));

const options = (text) => `&options=${encodeURIComponent(text)}`;

const SETUPS = [
  { how: "behind PgBouncer", url: ({ pooled }) => pooled },
  {
    how: "behind PgBouncer, with ?schema=",
    url: ({ pooled }) => `${pooled}&schema=My-Site`,
    schema: "My-Site",
  },
  {
    how: "with ?options=",
    url: ({ direct }) => direct + options("-c search_path=chosen -c TimeZone=Asia/Kolkata"),
    schema: "chosen",
  },
  {
    how: "in a schema named after the role",
    before: "CREATE SCHEMA AUTHORIZATION app",
    url: ({ direct }) => direct,
    schema: "app",
  },
  { how: "with TLS", url: ({ overTcp }) => `${overTcp}?sslmode=require` },
];

test.each(SETUPS)(
  "the site works $how, with the right times",
  { timeout: 180_000 },
  async ({ before = "", url, schema = "public" }) => {
    const [database, spare] = [await host.newDatabase(), await host.newDatabase()];
    for (const { asAdmin } of [database, spare]) await asAdmin(before);
    const { server, review } = await serveProject(url(database));
    await review();
    await runAt(
      url(database),
      ["import", "-"],
      JSON.stringify(sarifLog([sarifResult({ locations: [at("a.py", 1)] })])),
    );

    const numberIn = async (table, expression) =>
      (await database.asAdmin(`SELECT (${expression})::int AS value FROM "${schema}"."${table}"`))[0].value;
    const hoursUntil = (table, column) =>
      numberIn(table, `round(date_part('epoch', max("${column}") - now()) / 3600)`);
    expect([await hoursUntil("LoginLink", "expiresAt"), await hoursUntil("Visit", "servedAt")]).toEqual([
      24, 0,
    ]);
    expect(await (await fetch(server.loginLink)).text()).toContain("Sign in as owner");
    await expect.poll(() => numberIn("Analysis", "count(*)"), { timeout: 60_000 }).toBe(ISSUES + 1);
    expect([await server.stop(), complaintsOf(server)]).toEqual([0, []]);
    const schemas = await database.asAdmin(
      `SELECT table_schema FROM information_schema.tables WHERE table_name = 'Vote'`,
    );
    expect(schemas).toEqual([{ table_schema: schema }]);

    const file = path.join(scratchFolder(), "site.backup");
    await runAt(url(database), ["backup", file]);
    await runAt(url(spare), ["restore", file]);
    expect(await runAt(url(spare), ["export"])).toBe(await runAt(url(database), ["export"]));
  },
);

test("verify-full refuses a certificate that nobody vouches for", async () => {
  const { overTcp } = await host.newDatabase();
  expect(await tryAt(`${overTcp}?sslmode=verify-full`, ["login-link"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^vetboard: Cannot connect .*self-signed certificate.*\n$/),
  });
});

async function migrateAt(url, migrations) {
  const client = new pg.Client(url);
  await client.connect();
  await migrate(client, "public", migrations).finally(() => client.end());
}

test("a process goes on serving while a newer one adds a column to every table", {
  timeout: 180_000,
}, async () => {
  const { direct } = await host.newDatabase();
  const { server, review } = await serveProject(direct);
  await review();
  const newer = shippedMigrations();
  for (const table of Object.keys(Prisma.ModelName))
    newer.push({
      name: `2999_${table}`,
      sql: `ALTER TABLE "${table}" ADD later int NOT NULL DEFAULT 0`,
      checksum: "",
    });
  await migrateAt(direct, newer);
  await review();
  expect([await server.stop(), complaintsOf(server)]).toEqual([0, []]);
});

test("a site that 0.1.0 put in public despite ?schema= stays there, and another name makes another site", async () => {
  const { direct, asAdmin } = await host.newDatabase();
  await migrateAt(direct, shippedMigrations().slice(0, 2));
  await asAdmin(`INSERT INTO "Project" (slug) VALUES ('kept')`);
  const exportFrom = (schema) => tryAt(`${direct}&schema=${schema}`, ["export", "--project", "kept"]);
  for (const _ of ["upgrading", "afterwards"])
    expect(await exportFrom("ignored")).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("?schema=ignored"),
    });
  expect(await exportFrom("second")).toMatchObject({
    code: 1,
    stderr: "vetboard: There is no such project.\n",
  });
});

test.each([
  { lacks: "USAGE, CREATE ON SCHEMA", before: async () => {} },
  { lacks: "USAGE", before: ({ asAdmin }) => asAdmin("REVOKE ALL ON SCHEMA public FROM PUBLIC") },
  { lacks: "ALL ON ALL SEQUENCES", before: ({ admin }) => runAt(admin, ["login-link"]) },
  {
    lacks: "CREATE ON DATABASE",
    before: ({ asAdmin }) =>
      asAdmin("GRANT ALL ON SCHEMA public TO app; CREATE SCHEMA pgboss AUTHORIZATION app"),
  },
  {
    lacks: "CONNECT",
    before: ({ asAdmin, name }) =>
      asAdmin(
        `GRANT ALL ON SCHEMA public TO app; GRANT CREATE ON DATABASE ${name} TO app; REVOKE CONNECT ON DATABASE ${name} FROM PUBLIC`,
      ),
  },
])("a role that lacks $lacks gets one line, whose grants are enough", async ({ lacks, before }) => {
  const database = await host.newDatabase({ owner: "postgres" });
  await before(database);
  const { code, stderr } = await tryAt(database.direct, ["login-link"]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(new RegExp(`^vetboard: .*GRANT ${lacks}.*;\n$`))]);

  await database.asAdmin(stderr.slice(stderr.indexOf("GRANT")));
  expect(await runAt(database.direct, ["import", "-"], jsonLines(restIssues(1)))).toMatch(/^1 created/);
});
