import type { Listing } from "@/lib/finding/listing";
import type { Verdict } from "@/lib/finding/verdict";
import { analyseLoop } from "@/lib/go/analyse-loop";
import { makeStoredListing } from "@/lib/review/make-listing";
import { samplePatterns } from "./patterns";

/** Each verdict, with pairs that differ in one line. */
const LESSONS = [
  "append-address",
  "assign-then-break",
  "break-leaves-switch-only",
  "go-by-value-argument",
  "go-closure",
  "register-once-reads-current",
];

export type PracticeCase = {
  variable: string;
  listing: Listing;
  verdict: Verdict;
  decisiveLine: number;
  reason: string;
};

/** It belongs to no project, so anyone may play it, and no answer is stored. */
export async function practiceRound(): Promise<PracticeCase[]> {
  const patterns = samplePatterns();
  const cases: PracticeCase[] = [];
  for (const pattern of LESSONS.flatMap((id) => patterns.filter((candidate) => candidate.id === id))) {
    const { code, variable, verdict, decisiveLine, reason } = pattern;
    if (verdict === "needs-callee") continue;
    const place = { firstLine: 1, lastLine: code.split("\n").length };
    const { uses } = await analyseLoop({
      code,
      ...place,
      variable,
      flaggedLine: null,
      kind: null,
      goVersion: null,
    });
    const listing = await makeStoredListing({ path: "practice.go", text: code }, { uses });
    cases.push({ variable, listing, verdict, decisiveLine, reason });
  }
  return cases;
}
