import { type FailureKind, GithubError } from "@/lib/github/failure";

/** A warning is something that an operator should know, and that may be meant. */
export type Check = { name: string; outcome: "ok" | "warning" | "failed"; detail: string; remedy?: string };

export const passed = (name: string, detail = ""): Check => ({ name, outcome: "ok", detail });

export const warning = (name: string, detail: string, remedy: string): Check => ({
  name,
  outcome: "warning",
  detail,
  remedy,
});

export const failed = (name: string, detail: string, remedy: string): Check => ({
  name,
  outcome: "failed",
  detail,
  remedy,
});

const TOKENS_THAT_WRITE =
  "Use a classic token with the scope public_repo (repo for a private tracker), of an account with write access to the tracker. A fine-grained token needs the tracker's owner as its resource owner, and Issues: read and write. It cannot write as a collaborator.";

const GITHUB_REMEDIES: Record<FailureKind, string> = {
  "rate-limit": "Try again after that time. Vetboard does best with a token whose account nothing else uses.",
  "no-answer":
    "Check that this machine can reach GitHub, and check GITHUB_SERVER_URL and GITHUB_GRAPHQL_URL.",
  "bad-token": "Make a new token, and set it as GITHUB_TOKEN.",
  "no-scope": "Give GITHUB_TOKEN the scope that GitHub names: public_repo, or repo for a private tracker.",
  "not-installed": "Install the token's GitHub App on the tracker, with Issues: read and write.",
  "app-restricted":
    "Ask the organization's owners to approve the token's OAuth app, or use a personal access token.",
  forbidden: TOKENS_THAT_WRITE,
  "not-found":
    "Check that it still exists, and that the token's account can open it. A private one needs the scope repo, or a fine-grained token that covers it.",
  refused: "Check GITHUB_GRAPHQL_URL, and that the tracker is not archived and the issue not locked.",
};

/** Tries something on GitHub. `work` returns what to say when it succeeds, or a check of its own. */
export async function tryGithub(
  name: string,
  work: () => Promise<Check | string | undefined>,
): Promise<Check> {
  try {
    const result = await work();
    return typeof result === "object" ? result : passed(name, result);
  } catch (error) {
    if (!(error instanceof GithubError)) throw error;
    return failed(name, error.message, GITHUB_REMEDIES[error.kind]);
  }
}
