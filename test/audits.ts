// Made-up projects for the audit, in which a finding's line says whether it is a bug.

import { createApiToken } from "@/lib/accounts/api-tokens";
import { ownerCaller } from "@/lib/accounts/owner";
import { execute, sql } from "@/lib/db/engine/sql";
import { findApiToken } from "@/lib/db/people/credentials";
import { viewReport } from "@/lib/report/view-report";
import { castVote } from "@/lib/review/cast-vote";
import { nextFinding } from "@/lib/review/next-finding";
import { importLog } from "./runs";
import { at, sarifResult } from "./sarif";

/** A result on each of `count` lines of a file that is named after the rule. */
export const resultsOf = (ruleId, count, path = `${ruleId}.py`) =>
  Array.from({ length: count }, (_, index) => sarifResult({ ruleId, locations: [at(path, index + 1)] }));

/** The audit then draws the findings of each import in the order of their lines. */
export async function importInOrder(results, run = {}) {
  await importLog(results, { run });
  await execute(sql`UPDATE "Finding" SET "auditDraw" = "startLine" / 1000.0 + serial / 1e7`);
}

export const everyFourthIsABug = ({ startLine }) => (startLine % 4 === 0 ? "bug" : "mitigated");

/** Votes on all that the queue offers, and returns it. */
export async function answerAll(caller, query, verdictOf = everyFourthIsABug) {
  const served = [];
  for (;;) {
    const next = await nextFinding(caller, "depot", query);
    if (!next) return served;
    await castVote(caller, next.id, { verdict: verdictOf(next) });
    served.push(next);
  }
}

export const answerAudit = async (filters = {}, verdictOf = everyFourthIsABug) =>
  answerAll(await ownerCaller(), { audit: "true", ...filters }, verdictOf);

export const depotReport = async () => viewReport(await ownerCaller(), "depot");

/** A model of the project, as the caller that its token makes. */
export async function modelNamed(name) {
  const token = await createApiToken(await ownerCaller(), {
    name,
    role: "reviewer",
    slug: "depot",
    isModel: true,
  });
  const { reviewer, ...scope } = await findApiToken(token);
  return { reviewer, scope };
}
