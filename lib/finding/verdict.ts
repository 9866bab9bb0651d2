export const VERDICTS = ["bug", "mitigated", "desirable"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const VERDICT_EMOJI: Record<Verdict, string> = { bug: "👎", mitigated: "👍", desirable: "🚀" };

/** Each verdict's reaction, in the words of GitHub's GraphQL API. */
export const VERDICT_REACTIONS = { bug: "THUMBS_DOWN", mitigated: "THUMBS_UP", desirable: "ROCKET" } as const;

export const verdictOfReaction = (content: string): Verdict | undefined =>
  VERDICTS.find((verdict) => VERDICT_REACTIONS[verdict] === content);
