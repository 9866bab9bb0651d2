import { build } from "esbuild";

await build({
  entryPoints: {
    cli: "lib/cli/main.ts",
    "embedded-database": "lib/db/engine/embedded/main.ts",
    "heavy-process": "lib/jobs/heavy-process.ts",
    "scan-worker": "lib/checkout/scan/worker.ts",
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  chunkNames: "chunks/[name]-[hash]",
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
});
