// How often the first definition is right, how many callers are found, and what indexing costs.
import fs from "node:fs";
import path from "node:path";
import { memoryCodeBase } from "@/lib/code/code-base";
import { loadSample } from "./definitions/code-bases";
import { measureCallers, measureDefinitions, measureIndexing, type Share } from "./definitions/measure";

const folder = path.resolve(process.argv[2] ?? "../shared/data/definitions");
const samples = fs
  .readdirSync(folder, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => loadSample(path.join(folder, entry.name)));

const percent = ({ count, of }: Share) => `${((100 * count) / of).toFixed(1)}%`;
const rounded = (value: number, digits: number) => Number(value.toFixed(digits));

const accuracy: Record<string, object> = {};
for (const { name, language, files, calls } of samples) {
  const base = memoryCodeBase(files);
  const definitions = await measureDefinitions(base, calls);
  const callers = await measureCallers(base, calls);
  accuracy[name] = {
    language,
    "first is right": percent(definitions.first),
    "is listed": percent(definitions.listed),
    "outside, yet given one": `${definitions.outside.count} of ${definitions.outside.of}`,
    "callers: recall": percent(callers.recall),
    precision: percent(callers.precision),
    "definition, ms": rounded(definitions.medianMs, 1),
    "callers, ms": rounded(callers.medianMs, 1),
  };
}
console.table(accuracy);

const costs: Record<string, object> = {};
const total = { parseMs: 0, indexMs: 0 };
const costOf = ({ parseMs, indexMs }: typeof total) => ({
  "parsing, ms": rounded(parseMs, 0),
  "indexing, ms": rounded(indexMs, 0),
  ratio: rounded(indexMs / parseMs, 2),
});
for (const { name, files } of samples) {
  const cost = await measureIndexing(files);
  costs[name] = costOf(cost);
  total.parseMs += cost.parseMs;
  total.indexMs += cost.indexMs;
}
console.table({ ...costs, all: costOf(total) });
console.log(
  `Peak memory, with every sample and its index held: ${Math.round(process.resourceUsage().maxRSS / 1024)} MiB`,
);
