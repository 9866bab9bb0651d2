import type { FindingRecord } from "@/lib/finding/record";
import type { Verdict } from "@/lib/finding/verdict";
import { type Cell, csvRows } from "./csv";

const votesFor = (verdict: Verdict) => (finding: FindingRecord) =>
  finding.votes?.filter((vote) => vote.verdict === verdict).length ?? null;

/** A column may be added at the end, and never removed or renamed. */
const COLUMNS: Record<string, (finding: FindingRecord) => Cell> = {
  id: (finding) => finding.id,
  number: (finding) => finding.number,
  tool: (finding) => finding.tool,
  repository: (finding) => finding.repository,
  path: (finding) => finding.path,
  commit: (finding) => finding.commit,
  startLine: (finding) => finding.startLine,
  endLine: (finding) => finding.endLine,
  message: (finding) => finding.message,
  kind: (finding) => finding.kind,
  variable: (finding) => finding.variable,
  flaggedLine: (finding) => finding.flaggedLine,
  snippet: (finding) => finding.snippet,
  labels: (finding) => finding.labels.join(", "),
  reading: (finding) => finding.reading?.suggestion ?? null,
  coverage: (finding) => finding.coverage,
  status: (finding) => finding.consensus?.status ?? null,
  verdict: (finding) => finding.consensus?.verdict ?? null,
  confidence: (finding) => finding.consensus?.confidence ?? null,
  bugVotes: votesFor("bug"),
  mitigatedVotes: votesFor("mitigated"),
  desirableVotes: votesFor("desirable"),
  level: (finding) => finding.level,
  securitySeverity: (finding) => finding.securitySeverity,
  cwes: (finding) => finding.cwes.join(", "),
  isSuppressed: (finding) => finding.isSuppressed,
  isReported: (finding) => finding.isReported,
  branch: (finding) => finding.branch,
  category: (finding) => finding.category,
  firstSeenAt: (finding) => finding.firstSeenAt,
  firstSeenCommit: (finding) => finding.firstSeenCommit,
  fixedAt: (finding) => finding.fixedAt,
  fixedCommit: (finding) => finding.fixedCommit,
  tags: (finding) => finding.votes && [...new Set(finding.votes.flatMap(({ tags }) => tags))].join(", "),
  suggestions: (finding) =>
    finding.suggestions?.map(({ model, verdict }) => `${model}: ${verdict}`).join(", ") ?? null,
  standingRule: (finding) => finding.standingRule?.verdict ?? null,
  standingRuleReason: (finding) => finding.standingRule?.reason ?? null,
};

export async function* findingsCsv(pages: AsyncIterable<FindingRecord[]>): AsyncGenerator<string> {
  yield csvRows([Object.keys(COLUMNS)]);
  for await (const page of pages) {
    yield csvRows(page.map((finding) => Object.values(COLUMNS).map((cellOf) => cellOf(finding))));
  }
}
