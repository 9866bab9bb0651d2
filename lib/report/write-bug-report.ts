import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { alertOf, type FindingRow } from "@/lib/db/findings/findings";
import { findConfirmedBugs } from "@/lib/db/reports/report";
import { type CountedVote, countedVotesOn } from "@/lib/db/votes/counted";
import { AppError } from "@/lib/errors";
import { findingFilters } from "@/lib/finding/filters";
import { codeUrl } from "@/lib/github/links";
import { analyseFindings, type FindingAnalysis } from "@/lib/review/analyse-findings";
import { validate } from "@/lib/validate";
import { bugReportMarkdown, type ConfirmedBug } from "./bug-report-markdown";

const MOST_BUGS = 200;

export const bugReportQuery = z.object({
  repository: findingFilters.shape.repository
    .unwrap()
    .describe("OWNER/REPO, or `none` for findings without one"),
});

/** A repository's settled bugs in scope, as Markdown for its owners. */
export async function writeBugReport(caller: Caller, slug: string, input: unknown) {
  const { project } = await requireAccess(caller, slug, "maintainer");
  const { repository } = validate(bugReportQuery, input);
  const { findings, total } = await findConfirmedBugs(project, repository, MOST_BUGS);
  const [first] = findings;
  if (!first) throw new AppError("not_found", "That repository has no confirmed bug in scope.");

  const votes = await countedVotesOn(findings.map(({ id }) => id));
  const analyses = await analyseFindings(findings);
  const bugs = findings.map((finding): ConfirmedBug => {
    const analysis = analyses.get(finding.id);
    const own = votes.filter(({ findingId }) => findingId === finding.id);
    return {
      ...alertOf(finding),
      url: project.isSample ? null : codeUrl(finding),
      snippet: analysis?.code ?? finding.snippet,
      crowd: finding.status === "crowd" ? { votes: own.length, confidence: finding.confidence ?? 0 } : null,
      why: bestReason(finding, own, analysis),
    };
  });
  const name = first.repository ?? slug;
  return {
    fileName: `${name.replace(/[^\w.-]+/g, "-")}-bugs.md`,
    contentType: "text/markdown",
    text: bugReportMarkdown(name, bugs, total),
  };
}

/** A ruling's reason, else an expert's, else another reviewer's, else the reading's. */
function bestReason(
  finding: FindingRow,
  votes: CountedVote[],
  analysis?: FindingAnalysis,
): ConfirmedBug["why"] {
  if (finding.rulingReason) return { reason: finding.rulingReason, line: null, isReading: false };
  const explained = votes.filter(({ verdict, reason }) => verdict === "bug" && reason);
  const vote = explained.find(({ isExpert }) => isExpert) ?? explained[0];
  if (vote?.reason) return { reason: vote.reason, line: vote.line, isReading: false };
  return analysis?.reading?.suggestion === "bug" ? { ...analysis.reading, isReading: true } : null;
}
