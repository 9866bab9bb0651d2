import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { countCovered, listStandingRules, type StandingRule } from "@/lib/db/findings/standing-rules";
import { ACCOUNT_KINDS, personOf } from "@/lib/db/people/account-kind";
import type { Project } from "@/lib/db/projects/projects";
import { wordingOf } from "@/lib/finding/project-wording";
import { VERDICTS } from "@/lib/finding/verdict";

/** A standing rule in the API. */
export const ruleRecord = z.object({
  id: z.int(),
  filter: z.string(),
  verdict: z.enum(VERDICTS),
  reason: z.string().nullable().describe("Null once its maker's account is deleted"),
  isOngoing: z.boolean().describe("It also covers what matches in later runs"),
  maker: z.object({ name: z.string(), account: z.enum(ACCOUNT_KINDS) }),
  createdAt: z.iso.datetime(),
  count: z
    .int()
    .describe("The findings that it covers, on every branch. Where rules overlap, the newest has them"),
  outranked: z.int().describe("Those of them that have an expert's vote or a ruling"),
});
export type RuleRecord = z.output<typeof ruleRecord>;

export async function describeRules({ id: projectId }: Project): Promise<RuleRecord[]> {
  const counts = new Map((await countCovered(projectId)).map((count) => [count.ruleId, count]));
  return (await listStandingRules(projectId)).map(
    ({ id, filter, verdict, reason, isOngoing, maker, createdAt }) => ({
      id,
      filter,
      verdict,
      reason,
      isOngoing,
      maker: personOf(maker),
      createdAt: createdAt.toISOString(),
      count: counts.get(id)?.findings ?? 0,
      outranked: counts.get(id)?.outranked ?? 0,
    }),
  );
}

/** Newest first. */
export async function listRules(caller: Caller, slug: string) {
  const { project } = await requireAccess(caller, slug, "maintainer", "to read");
  return { items: await describeRules(project) };
}

/** For the log. It has no reason, which must go when its maker's account does. */
export function summaryOf(project: Project, { id, verdict, filter, isOngoing }: StandingRule): string {
  const query = new URLSearchParams(filter);
  const selected = query.getAll("id").length;
  const what =
    selected > 0 ? `a selection of ${selected}` : [...query].map((pair) => pair.join("=")).join(" & ");
  return `Rule ${id}, ${wordingOf(project)[verdict].name} for ${what}${isOngoing ? ", in later runs too" : ""}`;
}
