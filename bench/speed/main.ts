import os from "node:os";
import { measureBigLog } from "./big-log";
import { compareWithGitea, measureEmbedded, measureScreen } from "./everyday";
import { measureImport } from "./import";
import { measureScale } from "./scale";
import { measureSource } from "./source";

const PARTS: Record<string, () => Promise<void>> = {
  gitea: compareWithGitea,
  embedded: measureEmbedded,
  import: measureImport,
  log: measureBigLog,
  scale: measureScale,
  screen: measureScreen,
  source: measureSource,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (!chosen.every((name) => name in PARTS)) {
  console.error(`Usage: npm run bench -- [${Object.keys(PARTS).join("] [")}]`);
  process.exit(2);
}

const gigabytes = Math.round(os.totalmem() / 2 ** 30);
console.log(
  `${os.availableParallelism()} × ${os.cpus()[0]?.model}, ${gigabytes} GB, Node ${process.version}`,
);
for (const name of chosen) {
  console.log(`\n== ${name} (load average ${os.loadavg()[0]?.toFixed(1)})`);
  await PARTS[name]?.();
}
