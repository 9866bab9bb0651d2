import { groupBy } from "@/lib/collections";
import { auditSample } from "@/lib/consensus/audit-sample";
import { fitConsensus } from "@/lib/consensus/fit";
import { expertAnswer } from "@/lib/consensus/status";
import type { Vote } from "@/lib/consensus/vote-table";
import { findAudit } from "@/lib/db/findings/audit";
import type { Scope } from "@/lib/db/findings/scope";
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
  // The stored statuses may be waiting for a recompute.
  const draw = (await findAudit(project))
    .filter(({ isMeasured }) => isMeasured)
    .map((drawn) => ({ ...drawn, answer: gold.get(drawn.id) ?? null, isAnswered: gold.has(drawn.id) }));
  const sampled = [...groupBy(draw, ({ round }) => round).values()].flatMap(auditSample);
  const audit = new Map(sampled.flatMap(({ id, answer }) => (answer ? [[id, answer]] : [])));
  const sample = new Set(audit.keys());
  const wanted = results === "audited" ? sample : undefined;
  const fit = fitConsensus({
    votes: votesBy("crowd", census),
    labels: VERDICTS,
    gold,
    audit: sample,
    wanted,
  });
  return { gold, draw, audit, passedOver: sampled.length - audit.size, fit };
}
export type CensusFit = Awaited<ReturnType<typeof fitCensus>>;
