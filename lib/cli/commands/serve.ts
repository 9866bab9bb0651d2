import { type Command, InvalidArgumentError } from "commander";
import type { Caller } from "@/lib/accounts/access";
import { createLoginLink } from "@/lib/accounts/login-links";
import { rememberSiteUrl, siteUrl } from "@/lib/accounts/site-url";
import { asOwner } from "@/lib/cli/as-owner";
import { print } from "@/lib/cli/output";
import { untilStopped } from "@/lib/cli/until-stopped";
import { stopUploads } from "@/lib/ingest/uploads/run-upload";
import { startJobs } from "@/lib/jobs/start-jobs";
import { keepHeapLean } from "@/lib/lean-heap";
import type { Mode } from "@/lib/server/guard-request";
import { listen } from "@/lib/server/web-server";
import { settings } from "@/lib/settings";

/** Less than requests get, so that one which waits for an import can still be told that it was cut short. */
const IMPORT_GRACE_MS = 8_000;

type Address = { port: number; host: string };

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("run the web app and the jobs")
    .option("--port <number>", "the port to listen on; 0 picks a free one", parsePort, 3000)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .action((address: Address) => serve(address, "production"));
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

/** Resolves once the server has been stopped. `seed` runs before the first request. */
export async function serve(
  address: Address,
  mode: Mode,
  seed?: (owner: Caller) => Promise<unknown>,
): Promise<void> {
  keepHeapLean();
  const { publicUrl } = settings();
  // First, so that a busy port is reported before the database takes its time.
  const web = await listen(address);
  // The web app is another bundle, and learns its own address from the environment.
  process.env.VETBOARD_URL = publicUrl ?? web.url;
  // Next calls itself after a form. Left to guess, it would use a proxy's https on this plain port.
  process.env.__NEXT_PRIVATE_ORIGIN = web.url;
  try {
    await asOwner(async (owner) => {
      const stopped = untilStopped();
      const url = await siteUrl();
      await rememberSiteUrl(url);
      await seed?.(owner);
      const open = await web.load(mode);
      const loginLink = await createLoginLink(owner);
      const stopJobs = await startJobs();
      open();
      print(`Vetboard is running at ${url}`);
      print(`Sign in as the owner (the link works once): ${loginLink}`);
      await stopped;
      await Promise.all([web.stop(), stopJobs(), stopUploads(IMPORT_GRACE_MS)]);
      // An upload may have arrived meanwhile.
      await stopUploads();
    });
  } finally {
    await web.stop();
  }
}
