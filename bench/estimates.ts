// How often the estimate's interval covers the truth, and how wide it is. `sets` or `live` runs only that part.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { openDatabase } from "@/lib/db/engine/open";
import { loadCrowdSets } from "./consensus/crowd-sets";
import { mean } from "./consensus/measure";
import { measureEstimates } from "./estimates/crowd-sets";
import { playReview, type Scenario } from "./estimates/live-review";

const DRAWS = 1_500;
const SCENARIOS: Record<string, Scenario> = {
  "answers in turn": {},
  "picks likely bugs, and findings arrive": { picksLikelyBugs: true, importsMidway: true },
  "passes over hard ones": { passesOverHardOnes: true },
};

const [part, reviews = "80"] = process.argv.slice(2);
const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

function measureSets(): void {
  const sets = loadCrowdSets();
  const trials = [
    { audits: 30 },
    { audits: 100 },
    { audits: 300 },
    { audits: 100, crowd: "useless" },
    { audits: 100, crowd: "hostile" },
  ] as const;
  console.table(
    trials.map((trial) => {
      const results = measureEstimates(sets, { ...trial, draws: DRAWS });
      const coverages = results.map(({ coverage }) => coverage);
      return {
        ...trial,
        sets: results.length,
        coverage: percent(mean(coverages)),
        "worst set": percent(Math.min(...coverages)),
        width: mean(results.map(({ width }) => width)).toFixed(2),
        "widest draw": Math.max(...results.map(({ widest }) => widest)).toFixed(2),
      };
    }),
  );
}

async function measureLive(): Promise<void> {
  const data = fs.mkdtempSync(path.join(os.tmpdir(), "vetboard-bench-"));
  Object.assign(process.env, { VETBOARD_DATA_DIR: data, DATABASE_URL: "" });
  const close = await openDatabase();
  let seed = 0;
  for (const [name, scenario] of Object.entries(SCENARIOS)) {
    const played: Awaited<ReturnType<typeof playReview>>[] = [];
    while (played.length < Number(reviews)) played.push(await playReview(++seed, scenario));
    const summaryOf = (stage: "midway" | "final") => ({
      coverage: percent(mean(played.map((review) => Number(review[stage].covers)))),
      width: percent(mean(played.map((review) => review[stage].width))),
      "mean error": percent(mean(played.map((review) => review[stage].error))),
      "answers saved": mean(played.map((review) => review[stage].saved)).toFixed(1),
    });
    console.log(
      `${name}, with ${mean(played.map(({ goldVotes }) => goldVotes)).toFixed(0)} votes on gold a review`,
    );
    console.table({ midway: summaryOf("midway"), final: summaryOf("final") });
  }
  await close();
  fs.rmSync(data, { recursive: true, force: true });
}

if (part !== "live") measureSets();
if (part !== "sets") await measureLive();
