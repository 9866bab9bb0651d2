import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { groupBy } from "@/lib/collections";
import type { Vote } from "@/lib/consensus/vote-table";
import { readGoldCsv, readVotesCsv } from "@/lib/formats/votes-csv";

export interface CrowdSet {
  name: string;
  votes: Vote[];
  truth: Map<string, string>;
  /** The tenth of the truth that a method may see: items whose number is a multiple of ten. */
  gold: Map<string, string>;
}

const CROWD_FOLDER = path.resolve("../shared/data/crowd");

/** Reads every subfolder, each with a `votes.csv` and a `truth.csv`. */
export function loadCrowdSets(folder = CROWD_FOLDER): CrowdSet[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => {
      const truth = readGoldCsv(readFileSync(path.join(folder, name, "truth.csv")));
      return {
        name,
        votes: readVotesCsv(readFileSync(path.join(folder, name, "votes.csv"))),
        truth,
        gold: new Map([...truth].filter(([item]) => Number(item) % 10 === 0)),
      };
    });
}

export const groupByItem = (votes: readonly Vote[]) => groupBy(votes, ({ item }) => item);
