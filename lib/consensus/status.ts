import type { Status } from "@/lib/finding/status";
import { VERDICTS, type Verdict } from "@/lib/finding/verdict";
import { isSettled, MAX_VOTES } from "./queue";

export type Consensus = { status: Status; verdict: Verdict | null; confidence: number | null };

type Rules = { threshold: number; agreeingVotes: number | null; crowdSettlesDesirable: boolean };

type Ballot = {
  votes: { verdict: Verdict; isExpert: boolean }[];
  ruling: Verdict | null;
  /** In a private project, no member who is not an expert is left to ask. One voter alone is no crowd. */
  everyoneVoted: boolean;
};

/** The experts' answer: a ruling, or else their votes if those agree. */
export function expertAnswer({
  votes,
  ruling,
}: Pick<Ballot, "votes" | "ruling">): Verdict | "disputed" | null {
  const [first = null, second] = new Set(votes.filter((vote) => vote.isExpert).map((vote) => vote.verdict));
  return ruling ?? (second ? "disputed" : first);
}

/** `probabilities` is what the engine makes of the crowd's votes. */
export function decideStatus(ballot: Ballot, probabilities: Record<string, number>, rules: Rules): Consensus {
  const answer = expertAnswer(ballot);
  if (answer === "disputed") return { status: "disputed", verdict: null, confidence: null };
  if (answer) return { status: "expert", verdict: answer, confidence: 1 };
  const voteCount = ballot.votes.length;
  if (voteCount === 0) return { status: "unreviewed", verdict: null, confidence: null };

  const chanceOf = (verdict: Verdict) => probabilities[verdict] ?? 0;
  const countOf = (verdict: Verdict) => ballot.votes.filter((vote) => vote.verdict === verdict).length;
  const support = rules.agreeingVotes === null ? chanceOf : countOf;
  const [verdict = "bug", runnerUp = "bug"] = VERDICTS.toSorted(
    (a, b) => support(b) - support(a) || chanceOf(b) - chanceOf(a),
  );
  const confidence = chanceOf(verdict);
  const settles =
    rules.agreeingVotes === null
      ? isSettled({ confidence, voteCount, threshold: rules.threshold })
      : countOf(verdict) >= rules.agreeingVotes && countOf(verdict) > countOf(runnerUp);

  const isForExperts = verdict === "desirable" && !rules.crowdSettlesDesirable;
  if (settles && !isForExperts) return { status: "crowd", verdict, confidence };
  const needsExpert = isForExperts || voteCount >= MAX_VOTES || (ballot.everyoneVoted && voteCount > 1);
  return { status: needsExpert ? "contested" : "open", verdict, confidence };
}
