import { INDEX_VERSION } from "@/lib/code/index-file";
import { readCode } from "@/lib/code/read-code";
import { type AnalysisInputs, findAnalyses, saveAnalyses } from "@/lib/db/findings/analyses";
import { alertOf, type FindingRow } from "@/lib/db/findings/findings";
import { isSighting } from "@/lib/db/findings/on-branch";
import { digest } from "@/lib/finding/candidate";
import { isAboutLoopVariable } from "@/lib/finding/loop-rules";
import { analyseLoop } from "@/lib/go/analyse-loop";
import { ANALYSIS_VERSION, type LoopAnalysis, type Reading } from "@/lib/go/types";
import { variableOfAlert } from "./alert-variable";
import { asFile, type Quote, quoteOf } from "./quote";
import { ownPathOf, storedFile } from "./source/checkout";

/** The marks' columns refer to the quote. */
export type FindingAnalysis = Quote &
  Omit<LoopAnalysis, "reading"> & {
    /** Null unless the alert is about a Go loop's variable. */
    reading: Reading | null;
  };

export const ANALYSIS_VERSIONS = `${ANALYSIS_VERSION} ${INDEX_VERSION}`;

export const analysisKey = (finding: AnalysisInputs): string =>
  digest(ANALYSIS_VERSIONS, finding.reportKey, finding.goVersion, finding.hasSource, finding.localSource);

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
    if (row?.key !== key && !isSighting(finding)) {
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
  const quote = await quoteOf(finding, file);
  const { variable, flaggedLine, kind, goVersion } = finding;
  if (isAboutLoopVariable(finding)) {
    return { ...quote, ...(await analyseLoop({ ...quote, variable, flaggedLine, kind, goVersion, file })) };
  }

  const code = await readCode(ownPathOf(finding), (quote.isFromFile && file) || asFile(quote));
  const name = code && variableOfAlert(code, alertOf(finding));
  return {
    ...quote,
    variable: name?.text ?? null,
    variableInferred: false,
    flaggedLine,
    flaggedLineApproximate: false,
    uses: name ? code.usesOf(name) : [],
    calls: [],
    reading: null,
  };
}
