import { isTestPath } from "@/lib/code/test-paths";
import { type Random, rightWithChance, sample, seededRandom } from "@/lib/consensus/simulation";
import type { Role } from "@/lib/finding/role";
import type { Verdict } from "@/lib/finding/verdict";
import type { SnippetFinding } from "./snippet-findings";

const SEED = 1;
const DAY = 86_400_000;
const DAYS = 35;
const SAMPLE_AUDITS = 30;

const REVIEWERS = [0.97, 0.95, 0.92, 0.9, 0.86, 0.8, 0.74, 0.55].map((accuracy, index) => ({
  name: `simulated-reviewer-${index + 1}`,
  answer: rightWithChance(accuracy),
}));
const EXPERTS = ["simulated-expert-1", "simulated-expert-2"] as const;

export const SIMULATED_MEMBERS: { name: string; role: Role }[] = [
  ...REVIEWERS.map(({ name }) => ({ name, role: "reviewer" as const })),
  ...EXPERTS.map((name) => ({ name, role: "expert" as const })),
];

type Opinion = { name: string; verdict: Verdict; reason: string | null; line: number | null };
export type SimulatedVote = Opinion & { at: Date };

/** Votes on each finding up to `now`, in the order of the audit's draw. It is the same story every time. */
export function simulateHistory<Finding extends SnippetFinding>(findings: Finding[], now: Date) {
  const random = seededRandom(SEED);
  const shuffled = sample(findings, findings.length, random);
  const audit = shuffled
    .filter(({ pattern, alert }) => pattern.verdict !== "needs-callee" && !isTestPath(alert.path ?? ""))
    .slice(0, SAMPLE_AUDITS);
  const rest = shuffled.filter((finding) => !audit.includes(finding));
  const dispute = rest.find(({ pattern }) => pattern.verdict === "needs-callee");

  const story = (finding: Finding, crowdSize: number, experts: Opinion[]) => {
    const opinions = [...crowdOpinions(finding, crowdSize, random), ...experts];
    // Each finding is in review for a few days, and the latest ones until a moment ago.
    const end = now.getTime() - Math.max(0, random() * 1.4 - 0.25) ** 1.5 * DAYS * DAY;
    const step = (0.2 + random()) * DAY;
    const votes = opinions.map((opinion, index) => ({
      ...opinion,
      at: new Date(end - (opinions.length - 1 - index) * step),
    }));
    return { finding, votes };
  };
  const upTo = (most: number) => Math.floor(random() * (most + 1));
  return {
    audited: audit.map((finding) =>
      story(finding, 2 + upTo(2), [explained(EXPERTS[upTo(1)] ?? EXPERTS[0], finding)]),
    ),
    others: rest.map((finding) => {
      if (finding === dispute) return story(finding, 3, DISPUTE);
      return story(finding, finding.pattern.verdict === "needs-callee" ? REVIEWERS.length : upTo(6), []);
    }),
  };
}

const DISPUTE: Opinion[] = [
  {
    name: EXPERTS[0],
    verdict: "bug",
    reason: "The callee is handed the variable's address, and may keep it.",
    line: null,
  },
  {
    name: EXPERTS[1],
    verdict: "mitigated",
    reason: "Nothing here shows that the address outlives the call.",
    line: null,
  },
];

const explained = (name: string, { pattern, alert }: SnippetFinding): Opinion => ({
  name,
  verdict: pattern.verdict as Verdict,
  reason: pattern.reason,
  line: (alert.startLine ?? 1) + pattern.decisiveLine - 1,
});

function crowdOpinions({ pattern }: SnippetFinding, count: number, random: Random): Opinion[] {
  const usual = ["bug", "mitigated"];
  return sample(REVIEWERS, count, random).map(({ name, answer }) => {
    // Where the loop cannot decide it, the crowd splits down the middle.
    const split = usual[REVIEWERS.findIndex((reviewer) => reviewer.name === name) % 2];
    const verdict = pattern.verdict === "needs-callee" ? split : answer(pattern.verdict, usual, random);
    return { name, verdict: verdict as Verdict, reason: null, line: null };
  });
}
