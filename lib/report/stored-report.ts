// A publication is stored for good, so pages must go on reading every shape that a release has stored.
import type { BugEstimate } from "@/lib/consensus/bug-estimate";
import type { Statistic } from "@/lib/consensus/statistic";
import type { Source } from "@/lib/db/reports/sources";
import type { Licence } from "./citation";
import type { Breakdown } from "./compute/breakdowns";
import type { PublicFigures } from "./compute/report";
import type { TableName } from "./published-tables";

/** Older copies lack the fields `Added`. */
type Grown<Shape, Added extends keyof Shape> = Omit<Shape, Added> & Partial<Pick<Shape, Added>>;

export type StoredEstimate = Grown<
  BugEstimate,
  "isExact" | "audited" | "gaps" | "gapsCost" | "uncovered" | "answersSaved"
>;

export type StoredRow = Grown<
  Breakdown["rows"][number],
  "tool" | "title" | "precision" | "subject" | "underRules"
>;

export type StoredFigures = Omit<
  Grown<PublicFigures, "bugHistory" | "wording" | "predictor" | "judges" | "tags" | "standingRules">,
  "scope" | "bugs" | "buggyLoops" | "breakdowns"
> & {
  scope: Grown<PublicFigures["scope"], "fixed" | "crowdSettlesDesirable">;
  bugs: Statistic<StoredEstimate>;
  buggyLoops: Statistic<StoredEstimate>;
  breakdowns: (Omit<Breakdown, "rows"> & { rows: StoredRow[] })[];
};

/** What a maintainer says of a copy. An empty title stands for the usual one. */
export type About = { title: string; authors: string[]; licence: Licence | null; hasPlaces: boolean };

export type PublishedReport = StoredFigures & {
  project: { slug: string; isSample: boolean };
  about?: About;
  sources?: { rows: Source[]; moreRows: number };
  tables?: TableName[];
};
