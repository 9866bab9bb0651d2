// Prints the SQL that takes the migrations to prisma/schema.prisma, and exits 1 if there is any.
// It uses Prisma's WebAssembly engine, because the native one is a download that may be out of reach.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from "@prisma/driver-adapter-utils";
import pg from "pg";
import { attachEmbedded } from "@/lib/db/engine/embedded/attach";
import { migrate } from "@/lib/db/engine/migrate";
import { dependencyFile } from "@/lib/package-root";

const ENGINE = "@prisma/schema-engine-wasm/schema_engine_bg";
const CATALOG_CHAR = 18;

async function loadEngine() {
  const bindings = await import(ENGINE);
  const wasm = fs.readFileSync(dependencyFile(ENGINE).replace(/\.js$/, ".wasm"));
  const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": bindings });
  bindings.__wbg_set_wasm(instance.exports);
  /** @type {() => void} */ (instance.exports.__wbindgen_start)();
  return bindings.SchemaEngine;
}

/**
 * The adapter rejects the catalog's one-byte "char", which the engine needs to read.
 * @param {pg.Pool} pool
 */
function catalogAdapter(pool) {
  /** @type {number[]} */
  let charColumns = [];
  const query = pool.query.bind(pool);
  Object.assign(pool, {
    query: async (/** @type {pg.QueryConfig} */ config, /** @type {unknown[]} */ values) => {
      const result = await query(config, values);
      const fields = result.fields ?? [];
      charColumns = fields.flatMap((field, index) => (field.dataTypeID === CATALOG_CHAR ? [index] : []));
      for (const field of fields)
        if (field.dataTypeID === CATALOG_CHAR) field.dataTypeID = pg.types.builtins.TEXT;
      return result;
    },
  });

  const factory = new PrismaPg(pool);
  const connect = factory.connect.bind(factory);
  factory.connect = async () => {
    const adapter = await connect();
    const queryRaw = adapter.queryRaw.bind(adapter);
    adapter.queryRaw = async (statement) => {
      const result = await queryRaw(statement);
      for (const index of charColumns) result.columnTypes[index] = ColumnTypeEnum.Character;
      return result;
    };
    return adapter;
  };
  return bindMigrationAwareSqlAdapterFactory(factory);
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "vetboard-diff-"));
const database = await attachEmbedded(scratch);
const pool = new pg.Pool({ connectionString: database.url, max: 1 });
try {
  const client = await pool.connect();
  await migrate(client, "public").finally(() => client.release());

  const content = fs.readFileSync("prisma/schema.prisma", "utf8");
  const files = [{ path: "schema.prisma", content }];
  const SchemaEngine = await loadEngine();
  const engine = await SchemaEngine.new(
    { datamodels: [["schema.prisma", content]] },
    () => {},
    catalogAdapter(pool),
  );
  const { stdout, exitCode } = await engine.diff({
    from: { tag: "schemaDatasource", files, configDir: "." },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  if (exitCode !== 0) process.stdout.write(stdout);
  console.error(
    exitCode === 0 ? "The migrations match the schema." : "The schema has changes that no migration makes.",
  );
  process.exitCode = exitCode === 0 ? 0 : 1;
} finally {
  await pool.end();
  await database.detach();
  fs.rmSync(scratch, { recursive: true });
}
