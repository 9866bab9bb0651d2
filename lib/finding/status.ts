export const STATUSES = ["unreviewed", "open", "contested", "crowd", "expert", "disputed"] as const;
export type Status = (typeof STATUSES)[number];

export const STATUS_TEXT: Record<Status, { name: string; meaning: string }> = {
  unreviewed: { name: "Unreviewed", meaning: "No vote counts yet." },
  open: { name: "Open", meaning: "It has votes, but not yet enough confidence." },
  contested: { name: "Contested", meaning: "The crowd cannot settle it, so it needs an expert." },
  crowd: { name: "Crowd", meaning: "Settled by the crowd." },
  expert: { name: "Expert", meaning: "Settled by experts, or by a maintainer's ruling." },
  disputed: { name: "Disputed", meaning: "Experts disagree, and there is no ruling." },
};

export const isSettledStatus = (status: Status): boolean => status === "crowd" || status === "expert";

/** An expert has voted, or a maintainer has ruled. */
export const isExpertsStatus = (status: Status): boolean => status === "expert" || status === "disputed";
