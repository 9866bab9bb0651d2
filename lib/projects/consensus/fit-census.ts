import { auditSample } from "@/lib/consensus/audit-sample";
import { fitConsensus } from "@/lib/consensus/fit";
import { expertAnswer } from "@/lib/consensus/status";
import type { Vote } from "@/lib/consensus/vote-table";
import { findAudit, type Scope } from "@/lib/db/findings/audit";
import { type Census, countedVotesOf } from "@/lib/db/reports/census";
import { VERDICTS, type Verdict } from "@/lib/finding/verdict";

export function* votesBy(voters: "crowd" | "experts", census: Census): Generator<Vote> {
  for (const finding of census) {
    for (const { isExpert, reviewer, verdict } of countedVotesOf(finding)) {
      if (isExpert === (voters === "experts")) yield { item: finding.id, reviewer, label: verdict };
    }
  }
}

/** Runs the engine over all of a project's votes. It writes nothing. */
export async function fitCensus(project: Scope, census: Census, results: "all" | "audited") {
  const gold = new Map<string, Verdict>();
  for (const finding of census) {
    const answer = expertAnswer({ votes: countedVotesOf(finding), ruling: finding.ruling });
    if (answer && answer !== "disputed") gold.set(finding.id, answer);
  }
  const draw = (await findAudit(project)).map(({ id }) => ({ id, answer: gold.get(id) ?? null }));
  const { audited, passedOver } = auditSample(draw);
  const audit = new Map(audited.map(({ id, answer }) => [id, String(answer)]));
  const sample = new Set(audit.keys());
  const wanted = results === "audited" ? sample : undefined;
  const fit = fitConsensus({
    votes: votesBy("crowd", census),
    labels: VERDICTS,
    gold,
    audit: sample,
    wanted,
  });
  return { gold, draw, audit, passedOver, fit };
}
export type CensusFit = Awaited<ReturnType<typeof fitCensus>>;
