import fs from "node:fs";
import path from "node:path";
import { z } from "zod";
import { VERDICTS } from "@/lib/finding/verdict";
import { packageRoot } from "@/lib/package-root";

const samplePattern = z.object({
  id: z.string(),
  /** It starts at line 1, and has no final line feed. */
  code: z.string(),
  variable: z.string(),
  /** Model-labelled. `needs-callee`: the loop alone does not decide it. */
  verdict: z.enum([...VERDICTS, "needs-callee"]),
  decisiveLine: z.int().positive(),
  reason: z.string(),
  /** Where this kind of loop is discussed. */
  source: z.url(),
});
export type SamplePattern = z.output<typeof samplePattern>;

/** Small loops, each with its answer. */
export const samplePatterns = (): SamplePattern[] =>
  fs
    .readFileSync(path.join(packageRoot, "lib/review/practice/patterns.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => samplePattern.parse(JSON.parse(line)));
