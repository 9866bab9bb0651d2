import { type Interval, wilsonInterval } from "./interval";
import { labelShare, type Model, type ReviewerRecord } from "./model";
import { isSettled } from "./queue";
import { scoreItem, scoreWithoutEach } from "./score";
import { sum } from "./vectors";

export interface BoardVote {
  reviewer: string;
  firstVerdict: string;
  /** The verdict now, which helps to judge the others. Null once withdrawn. */
  verdict: string | null;
  /** When the first verdict was given, in milliseconds since 1970. */
  castAt: number;
  /** The first verdict came before the answer was revealed to this reviewer, while the finding was unsettled. */
  eligible: boolean;
}

export interface BoardFinding {
  votes: readonly BoardVote[];
  /** Whether the finding has a verdict, from the crowd or from experts. A dispute has none. */
  settled: boolean;
  /** `by` lists whoever gave the answer. It never judges their own votes alone. */
  expertAnswer: { verdict: string; by: readonly string[] } | null;
}

export interface Standing {
  reviewer: string;
  points: number;
  /** What the votes not yet judged would earn if right, at the average price, so that it tells no verdict. */
  pendingPoints: number;
  /** First votes. Those that are neither pending nor judged came after the answer. */
  votes: number;
  pending: number;
  judged: number;
  correct: number;
  accuracy: Interval | null;
}

const FULL_POINTS = 100;
/** At 1, guessing would break even, and a fast guesser could reach the top by luck. */
const WRONG_VOTE_COST = 2;

/** `share` is that of settled findings with the verdict that was given. */
export const pointsFor = (isRight: boolean, share: number): number =>
  FULL_POINTS * (isRight ? 1 - share : -WRONG_VOTE_COST * share);

type ByVerdict = Map<string, number>;
type Totals = { votes: number; pending: number; right: ByVerdict; wrong: ByVerdict };

const increase = (counts: ByVerdict, verdict: string, amount = 1) =>
  counts.set(verdict, (counts.get(verdict) ?? 0) + amount);

/** Takes findings one at a time and keeps only counts, so its memory does not grow with the votes. */
export class Scoreboard {
  readonly #records: Map<string, ReviewerRecord>;
  readonly #periods: Map<number, Map<string, Totals>>;
  /** Settled findings by verdict. Those of every period help to price the verdicts. */
  readonly #answers: ByVerdict = new Map();

  /**
   * @param threshold The confidence that the crowd needs in order to judge a finding's only expert.
   * @param starts When each period begins. It counts the first votes cast since then.
   */
  constructor(
    private readonly model: Model,
    private readonly threshold: number,
    starts: readonly number[],
  ) {
    this.#records = new Map(model.reviewers.map((record) => [record.reviewer, record]));
    this.#periods = new Map(starts.map((start) => [start, new Map()]));
  }

  add(finding: BoardFinding): void {
    const answers = this.answersWithoutEach(finding);
    finding.votes.forEach((vote, index) => {
      const answer = answers[index] ?? null;
      if (answer !== null) increase(this.#answers, answer, 1 / finding.votes.length);
      for (const [start, reviewers] of this.#periods) {
        if (vote.castAt >= start) addVote(reviewers, vote, answer);
      }
    });
  }

  /** Everyone with a first vote in the period, best first. */
  standings(start: number): (Standing & { rank: number })[] {
    const { labels } = this.model.shared;
    const settled = sum(this.#answers.values());
    // The shares start from one imaginary finding of each verdict.
    const shareOf = (verdict: string) => labelShare(this.#answers.get(verdict) ?? 0, settled, labels.length);
    const priced = (counts: ByVerdict, isRight: boolean) =>
      sum([...counts].map(([verdict, count]) => count * pointsFor(isRight, shareOf(verdict))));
    const averageReward = priced(new Map(labels.map((label) => [label, shareOf(label)])), true);

    const standings = [...(this.#periods.get(start) ?? [])].map(([reviewer, totals]): Standing => {
      const { votes, pending, right, wrong } = totals;
      const correct = sum(right.values());
      const judged = correct + sum(wrong.values());
      const points = priced(right, true) + priced(wrong, false);
      return {
        reviewer,
        // A small loss would otherwise round to, and be shown as, "-0".
        points: Math.round(points) || 0,
        pendingPoints: Math.ceil(pending * averageReward),
        votes,
        pending,
        judged,
        correct,
        accuracy: wilsonInterval(correct, judged),
      };
    });
    return withRanks(standings.sort((a, b) => compare(a, b) || (a.reviewer < b.reviewer ? -1 : 1)));
  }

  /** For each vote, what everyone else says, or null while that is not known. */
  answersWithoutEach({ votes, settled, expertAnswer }: BoardFinding): (string | null)[] {
    if (!settled) return votes.map(() => null);
    const { shared } = this.model;
    const counted = votes.filter((vote) => vote.verdict !== null);
    const scored = counted.map(({ reviewer, verdict }) => ({
      label: verdict ?? "",
      reviewer: this.#records.get(reviewer) ?? null,
    }));
    const scores = scoreWithoutEach(shared, scored);

    return votes.map((vote) => {
      if (expertAnswer?.by.some((expert) => expert !== vote.reviewer)) return expertAnswer.verdict;
      const { label, confidence } = scores[counted.indexOf(vote)] ?? scoreItem(shared, scored);
      const voteCount = counted.length - (vote.verdict === null ? 0 : 1);
      // Where the crowd settled a finding, asking the others to settle it again would judge only dissenters.
      const othersSuffice = expertAnswer
        ? isSettled({ confidence, voteCount, threshold: this.threshold })
        : voteCount > 0;
      return othersSuffice ? label : null;
    });
  }
}

function addVote(reviewers: Map<string, Totals>, vote: BoardVote, answer: string | null): void {
  const totals = reviewers.get(vote.reviewer) ?? { votes: 0, pending: 0, right: new Map(), wrong: new Map() };
  reviewers.set(vote.reviewer, totals);
  totals.votes++;
  if (!vote.eligible) return;
  if (answer === null) totals.pending++;
  else increase(answer === vote.firstVerdict ? totals.right : totals.wrong, vote.firstVerdict);
}

const compare = (a: Standing, b: Standing) => b.points - a.points || b.pendingPoints - a.pendingPoints;

/** Numbers standings that are in order. Those with the same points and pending points share a rank. */
export function withRanks<Entry extends Standing>(standings: readonly Entry[]): (Entry & { rank: number })[] {
  let rank = 0;
  return standings.map((standing, index) => {
    const above = standings[index - 1];
    if (!above || compare(above, standing) !== 0) rank = index + 1;
    return { ...standing, rank };
  });
}
