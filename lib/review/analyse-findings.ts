import { type AnalysisInputs, findAnalyses, saveAnalyses } from "@/lib/db/findings/analyses";
import type { FindingRow } from "@/lib/db/findings/findings";
import { findSourceFiles } from "@/lib/db/source/source-files";
import { joinLines, quoteAround, snippetLines, withoutWhitespace } from "@/lib/finding/alert";
import { digest } from "@/lib/finding/candidate";
import { isGo } from "@/lib/finding/language";
import { isAboutLoopVariable } from "@/lib/finding/loop-rules";
import { analyseLoop } from "@/lib/go/analyse-loop";
import { fileCalls } from "@/lib/go/functions";
import { reindent } from "@/lib/go/reindent";
import { ANALYSIS_VERSION, type LoopAnalysis, type Reading } from "@/lib/go/types";
import { checkoutOf } from "./source/checkout";

/** `code` is what the screen shows, and what the marks' columns refer to. */
export type FindingAnalysis = Omit<LoopAnalysis, "reading"> & {
  code: string;
  firstLine: number;
  /** Null unless the alert is about a Go loop's variable. */
  reading: Reading | null;
};

export const analysisKey = (finding: AnalysisInputs): string =>
  digest(ANALYSIS_VERSION, finding.reportKey, finding.goVersion, finding.hasSource, finding.localSource);

/** Made when first needed, and again when the code, its source or the analysis has changed. */
export async function analyseFindings(findings: FindingRow[]): Promise<Map<string, FindingAnalysis>> {
  if (findings.length === 0) return new Map();
  const stored = new Map(
    (await findAnalyses(findings.map(({ id }) => id))).map((row) => [row.findingId, row]),
  );
  const analyses = new Map<string, FindingAnalysis>();
  const made = [];
  for (const finding of findings) {
    const row = stored.get(finding.id);
    const key = analysisKey(finding);
    const analysis: FindingAnalysis = row?.key === key ? JSON.parse(row.data) : await analyse(finding);
    analyses.set(finding.id, analysis);
    if (row?.key !== key) {
      made.push({
        findingId: finding.id,
        key,
        suggestion: analysis.reading?.suggestion ?? "none",
        data: JSON.stringify(analysis),
      });
    }
  }
  await saveAnalyses(made);
  return analyses;
}

export async function analyseFinding(finding: FindingRow): Promise<FindingAnalysis> {
  return (await analyseFindings([finding])).get(finding.id) ?? analyse(finding);
}

async function analyse(finding: FindingRow): Promise<FindingAnalysis> {
  const file = await storedFile(finding);
  const { quote, firstLine, lastLine } = quoteOf(finding, snippetLines(file ?? ""));
  const { variable, flaggedLine, kind, goVersion } = finding;
  if (isAboutLoopVariable(finding)) {
    const code = reindent(quote);
    const alert = { code, firstLine, lastLine, variable, flaggedLine, kind, goVersion, file };
    return { code, firstLine, ...(await analyseLoop(alert)) };
  }

  const calls = file?.includes(quote.trimEnd()) && isGo(finding.path) ? await fileCalls(file) : [];
  return {
    code: quote,
    firstLine,
    variable,
    variableInferred: false,
    flaggedLine,
    flaggedLineApproximate: false,
    uses: [],
    calls: calls.filter(({ line }) => line >= firstLine && line <= lastLine),
    reading: null,
  };
}

/** The file's own lines undo what gofmt or a saved page did to the quote, and stand in for a missing one. */
function quoteOf(finding: FindingRow, fileLines: string[]) {
  const { snippet, startLine, flaggedEndLine } = finding;
  const firstLine = startLine ?? 1;
  const lastLine = finding.endLine ?? firstLine + finding.lineCount - 1;
  const inFile = joinLines(fileLines.slice(Math.max(0, firstLine - 1), lastLine));
  const isBare = flaggedEndLine !== null && firstLine === finding.flaggedLine && lastLine === flaggedEndLine;
  const agrees =
    !snippet ||
    withoutWhitespace(inFile) === withoutWhitespace(snippet) ||
    (isBare && inFile.includes(snippet.trim()));
  const wider = agrees && isBare && quoteAround(fileLines, firstLine, lastLine);
  if (wider) return { quote: wider.snippet, firstLine: wider.startLine, lastLine: wider.endLine };
  return { quote: agrees ? inFile : (snippet ?? ""), firstLine, lastLine };
}

async function storedFile(finding: FindingRow): Promise<string | undefined> {
  const checkout = checkoutOf(finding);
  if (!finding.hasSource || !checkout || finding.path === null) return undefined;
  return (await findSourceFiles(checkout, [finding.path])).get(finding.path) ?? undefined;
}
