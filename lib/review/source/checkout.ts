import { alertOf, type FindingRow } from "@/lib/db/findings/findings";
import { type Checkout, findSourceFiles, localCheckout } from "@/lib/db/source/source-files";
import { digest } from "@/lib/finding/candidate";
import { goModsAbove, isGo } from "@/lib/finding/language";

export function checkoutOf(
  finding: Pick<FindingRow, "projectId" | "repository" | "commit" | "localSource" | "isUncommitted">,
): Checkout | null {
  const { projectId, repository, commit, localSource } = finding;
  if (localSource) return localCheckout(projectId, localSource);
  return repository && commit && !finding.isUncommitted ? { projectId, repository, commit } : null;
}

/** A snippet with no file is Go, as everything from VetBot is. */
export const ownPathOf = ({ path }: Pick<FindingRow, "path">): string => path ?? "snippet.go";

/** The files that a finding points at, and the go.mod that may govern its own. */
export function pathsNamedBy(finding: FindingRow): Set<string> {
  const { path, graphs, locations } = alertOf(finding);
  const places = [{ path }, ...locations, ...graphs.flatMap(({ nodes }) => nodes)];
  return new Set([
    ...places.flatMap((place) => place.path ?? []),
    ...(path && isGo(path) ? goModsAbove(path) : []),
  ]);
}

/** The finding's own file, if it is stored. GitHub is not asked. */
export async function storedFile(finding: FindingRow): Promise<string | undefined> {
  const checkout = checkoutOf(finding);
  if (!finding.hasSource || !checkout || finding.path === null) return undefined;
  return (await findSourceFiles(checkout, [finding.path])).get(finding.path) ?? undefined;
}

/** Changes when an import moves the finding, or brings other source for it. */
export const codeVersionOf = ({ reportKey, localSource }: FindingRow): string =>
  digest(reportKey, localSource);
