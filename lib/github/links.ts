import type { Alert } from "@/lib/finding/alert";
import { settings } from "@/lib/settings";

/** The host is always the configured one: imported text chooses only the path. */
function onGithub(...paths: string[]): string {
  const segments = paths.flatMap((path) => path.split("/")).filter((segment) => !/^\.*$/.test(segment));
  return [settings().github.serverUrl, ...segments.map(encodeURIComponent)].join("/");
}

export const repositoryUrl = (repository: string): string => onGithub(repository);

export const commitUrl = (repository: string | null, commit: string | null): string | null =>
  repository && commit ? onGithub(repository, "commit", commit) : null;

export const issueUrl = ({
  tracker,
  number,
}: {
  tracker: string | null;
  number: number | null;
}): string | null => (tracker && number ? onGithub(tracker, "issues", String(number)) : null);

/** Null unless GitHub has that very code. */
export function codeUrl(
  place: Pick<Alert, "repository" | "commit" | "path" | "startLine" | "endLine" | "isUncommitted">,
): string | null {
  const { repository, commit, path, startLine, endLine, isUncommitted } = place;
  if (!repository || !commit || !path || isUncommitted) return null;
  const lines = startLine === null ? "" : `#L${startLine}-L${endLine ?? startLine}`;
  return onGithub(repository, "blob", commit, path) + lines;
}
