// The whole site with the sample project, for working on it: npm run dev [-- --port N --database URL].
import { parseArgs } from "node:util";
import { serve } from "@/lib/cli/commands/serve";
import { AppError } from "@/lib/errors";
import { loadSample } from "@/lib/ingest/sample/load-sample";
import { setUp } from "./setup.js";

const { values } = parseArgs({
  options: { port: { type: "string", default: "3000" }, database: { type: "string", default: "" } },
});

process.env.NEXT_TELEMETRY_DISABLED = "1";
// Apart from the data of `npm start`, which a half-written migration must not touch.
process.env.VETBOARD_DATA_DIR ||= ".vetboard-dev";
process.env.DATABASE_URL = values.database;

// Child processes run from the bundle, so it follows each edit too.
setUp(["client", "command"]);

try {
  await serve({ port: Number(values.port), host: "127.0.0.1" }, "development", loadSample);
} catch (error) {
  console.error(error instanceof AppError ? error.message : error);
  process.exitCode = 1;
}
// Next's file watchers would keep the process alive.
process.exit();
