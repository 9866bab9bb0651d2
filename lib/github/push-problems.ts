type Problem = {
  cause: string;
  remedy: string;
  /** Which of the reviewer's waiting votes it holds up. */
  reach: "issue" | "tracker" | "token";
  retryMinutes: number;
};

const problem = (reach: Problem["reach"], retryMinutes: number, cause: string, remedy: string): Problem => ({
  reach,
  retryMinutes,
  cause,
  remedy,
});

export const PUSH_PROBLEMS = {
  "rate-limit": problem("token", 1, "GitHub's rate limit is reached.", "It is sent when the limit resets."),
  "no-answer": problem("issue", 1, "GitHub did not answer.", "It is tried again shortly."),
  "bad-token": problem(
    "token",
    360,
    "The GitHub sign-in has expired or was revoked.",
    "Sign in with GitHub again.",
  ),
  "no-scope": problem(
    "tracker",
    360,
    "The GitHub sign-in lacks a permission that the tracker needs.",
    "Sign in with GitHub again. If that does not help, tell the site's owner.",
  ),
  "not-installed": problem(
    "tracker",
    15,
    "The GitHub App is not installed on the tracker.",
    "Ask the tracker's owner to install it.",
  ),
  "app-restricted": problem(
    "tracker",
    15,
    "The tracker's organization restricts OAuth apps.",
    "Ask its owners to approve this one.",
  ),
  archived: problem("tracker", 60, "The tracker is archived.", "It is sent once the tracker is unarchived."),
  replaced: problem(
    "tracker",
    60,
    "The tracker's name now means another repository.",
    "Tell the site's owner.",
  ),
  locked: problem("issue", 60, "The issue is locked.", "It is sent once a maintainer unlocks it."),
  forbidden: problem(
    "issue",
    60,
    "GitHub does not let this account react there.",
    "Ask the tracker's owner whether it is blocked.",
  ),
  "not-found": problem(
    "issue",
    60,
    "This account cannot find the issue on GitHub.",
    "Ask for access to the tracker.",
  ),
  refused: problem("issue", 15, "GitHub refused the reaction.", "It is tried again later."),
};
export type PushProblem = keyof typeof PUSH_PROBLEMS;

export const isMendedBySigningIn = (code: string): boolean => code === "bad-token" || code === "no-scope";

export const describeProblem = (code: string): Problem =>
  Object.hasOwn(PUSH_PROBLEMS, code) ? PUSH_PROBLEMS[code as PushProblem] : PUSH_PROBLEMS.refused;
