import fs from "node:fs";
import path from "node:path";
import { scratchFolder } from "./processes";

const CORPUS = process.env.BENCH_ISSUES ?? "../shared/data/findings/issues.jsonl";

export const TRACKER = "example/findings";

export type Issue = { number: number; title: string; body: string };

/** The corpus's issues that quote code, repeated under new numbers until there are enough. */
export function makeIssues(count: number): Issue[] {
  const corpus = fs
    .readFileSync(CORPUS, "utf8")
    .trim()
    .split("\n")
    .map((line): Issue => JSON.parse(line))
    .filter(({ body }) => body?.includes("```go"));
  return Array.from({ length: count }, (_, index) => {
    const number = index + 1;
    const html_url = `https://github.com/${TRACKER}/issues/${number}`;
    return { ...(corpus[index % corpus.length] as Issue), number, html_url, state: "open" };
  });
}

export function writeIssues(issues: Issue[]): string {
  const file = path.join(scratchFolder(), "issues.jsonl");
  fs.writeFileSync(file, issues.map((issue) => JSON.stringify(issue)).join("\n"));
  return file;
}
