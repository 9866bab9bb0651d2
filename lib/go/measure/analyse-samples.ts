import { parseIssueBody } from "@/lib/formats/vetbot/parse-body";
import { analyseLoop } from "@/lib/go/analyse-loop";
import { reindent } from "@/lib/go/reindent";
import type { LoopAnalysis } from "@/lib/go/types";

export type Pattern = { id: string; variable: string; verdict: string; code: string };

/** What the analyzer and the compiler recorded about an issue. */
export type Recorded = {
  number: number;
  /** The Debian package that holds its code. */
  package: string;
  owner: string;
  repo: string;
  path: string;
  startLine: number;
  kind: string;
  variable: string;
  compilerEscapes: boolean | null;
};

type AnalysedIssue = { code: string; firstLine: number; analysis: LoopAnalysis };

export function parseLines<Row>(text: string): Row[] {
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Analyses each labelled pattern without telling the analysis its decisive line. */
export function analysePatterns(patterns: string): Promise<(Pattern & { analysis: LoopAnalysis })[]> {
  return Promise.all(
    parseLines<Pattern>(patterns).map(async (pattern) => {
      const { code, variable } = pattern;
      const lastLine = code.trimEnd().split("\n").length;
      const analysis = await analyseLoop({
        code,
        firstLine: 1,
        lastLine,
        variable,
        flaggedLine: null,
        kind: null,
        goVersion: null,
      });
      return { ...pattern, analysis };
    }),
  );
}

/** Analyses an issue from its body alone. Null when it quotes no code. */
export async function analyseIssue(body: string): Promise<AnalysedIssue | null> {
  const parsed = parseIssueBody(body);
  if (parsed.outcome !== "finding") return null;
  const { snippet, startLine, endLine, variable, flaggedLine, kind } = parsed.alert;
  if (!snippet || startLine === null || endLine === null) return null;
  const code = reindent(snippet);
  const analysis = await analyseLoop({
    code,
    firstLine: startLine,
    lastLine: endLine,
    variable,
    flaggedLine,
    kind,
    goVersion: null,
  });
  return { code, firstLine: startLine, analysis };
}

/** Analyses every distinct loop, by the last issue that quotes it. `recorded` matches `issues` line for line. */
export async function analyseCorpus(issues: string, recorded: string): Promise<(Recorded & AnalysedIssue)[]> {
  const bodies = parseLines<{ body: string }>(issues);
  const loops = new Map<string, Recorded & AnalysedIssue>();
  for (const [index, row] of parseLines<Recorded>(recorded).entries()) {
    const analysed = await analyseIssue(bodies[index]?.body ?? "");
    if (analysed) loops.set(`${row.owner}/${row.repo}/${row.path}:${row.startLine}`, { ...row, ...analysed });
  }
  return [...loops.values()];
}
