import { type Caller, offersGithubSignIn } from "@/lib/auth/sessions";
import type { Reviewer } from "@/lib/db/people/reviewers";
import { AppError } from "@/lib/errors";

/** Whom a page was made for. */
export type Voter = ReturnType<typeof voterOf>;

export const voterOf = ({ id, name, githubId }: Reviewer) => ({
  id,
  name,
  isOnGithub: githubId !== null,
  mayLinkGithub: githubId === null && offersGithubSignIn(),
});

/** All tabs share one cookie, so a page names the person for whom it asks. */
export function requireVoter({ reviewer }: Caller, voterId: string | null): void {
  if (voterId !== null && voterId !== String(reviewer?.id))
    throw new AppError("unauthenticated", "You were signed out, or someone else has signed in.");
}
