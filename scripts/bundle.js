import fs from "node:fs";
import { build } from "esbuild";

await build({
  entryPoints: {
    cli: "lib/cli/main.ts",
    "embedded-database": "lib/db/engine/embedded/main.ts",
    "heavy-process": "lib/jobs/heavy-process.ts",
    "index-worker": "lib/jobs/index-worker.ts",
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

// The grammars' packages are mostly C source and native builds, so only their WebAssembly and licences are shipped.
const { devDependencies } = JSON.parse(fs.readFileSync("package.json", "utf8"));
fs.mkdirSync("dist/grammars", { recursive: true });
for (const grammar of Object.keys(devDependencies).filter((name) => name.startsWith("tree-sitter-"))) {
  const folder = `node_modules/${grammar}`;
  fs.copyFileSync(`${folder}/LICENSE`, `dist/grammars/${grammar}.LICENSE`);
  for (const file of fs.readdirSync(folder).filter((name) => name.endsWith(".wasm")))
    fs.copyFileSync(`${folder}/${file}`, `dist/grammars/${file}`);
}
