import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { groupBy, inBatches } from "@/lib/collections";
import { alertOf, type FindingRow, findFindings } from "@/lib/db/findings/findings";
import { ruleTitler } from "@/lib/db/findings/rules";
import type { Project } from "@/lib/db/projects/projects";
import { findConfirmedBugs } from "@/lib/db/reports/report";
import { type CountedVote, countedVotesOn } from "@/lib/db/votes/counted";
import { AppError } from "@/lib/errors";
import { plainFilters } from "@/lib/finding/filters";
import { wordingOf } from "@/lib/finding/project-wording";
import { codeUrl } from "@/lib/github/links";
import { analyseFindings, type FindingAnalysis } from "@/lib/review/analyse-findings";
import { validate } from "@/lib/validate";
import { bugReportMarkdown, type ConfirmedBug } from "./bug-report-markdown";

const BATCH = 200;

export const bugReportQuery = z.object({
  repository: plainFilters.shape.repository
    .unwrap()
    .describe("OWNER/REPO, or `none` for findings without one"),
});

/** A repository's settled bugs in scope, as Markdown for its owners. */
export async function writeBugReport(caller: Caller, slug: string, input: unknown) {
  const { project } = await requireAccess(caller, slug, "maintainer", "to read");
  const { repository } = validate(bugReportQuery, input);
  const confirmed = await findConfirmedBugs(project, repository);
  const bugs = new Map<string, ConfirmedBug>();
  for (const batch of inBatches(confirmed, BATCH))
    for (const bug of await describeBugs(
      project,
      batch.map(({ id }) => id),
    ))
      bugs.set(bug.id, bug);
  const [first] = bugs.values();
  if (!first) throw new AppError("not_found", "That repository has no confirmed bug in scope.");

  const groups = [...groupBy(confirmed, ({ id, copyKey }) => copyKey ?? id).values()];
  const name = first.repository ?? slug;
  return {
    fileName: `${name.replace(/[^\w.-]+/g, "-")}-bugs.md`,
    contentType: "text/markdown",
    text: bugReportMarkdown(
      name,
      groups.map((copies) => copies.flatMap(({ id }) => bugs.get(id) ?? [])),
      wordingOf(project),
    ),
  };
}

async function describeBugs(project: Project, ids: string[]): Promise<ConfirmedBug[]> {
  const findings = await findFindings(ids);
  const votesOn = groupBy(await countedVotesOn(ids), ({ findingId }) => findingId);
  const analyses = await analyseFindings(findings);
  const titleOf = await ruleTitler(project.id);
  return findings.map((finding) => {
    const analysis = analyses.get(finding.id);
    const votes = votesOn.get(finding.id) ?? [];
    const { graphs: _, ...alert } = alertOf(finding);
    const agreeing = votes.filter(({ verdict }) => verdict === "bug").length;
    return {
      ...alert,
      id: finding.id,
      ruleTitle: titleOf(finding),
      url: project.isSample ? null : codeUrl(finding),
      quote: analysis?.code ? { code: analysis.code, firstLine: analysis.firstLine } : null,
      crowd:
        finding.status === "crowd"
          ? { agreeing, votes: votes.length, confidence: finding.confidence ?? 0 }
          : null,
      why: bestReason(finding, votes, analysis),
    };
  });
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
