import type { FindingRow } from "@/lib/db/findings/findings";
import { type Checkout, localCheckout } from "@/lib/db/source/source-files";

export const LONGEST_PATH = 500;

export function checkoutOf(
  finding: Pick<FindingRow, "projectId" | "repository" | "commit" | "localSource" | "isUncommitted">,
): Checkout | null {
  const { projectId, repository, commit, localSource } = finding;
  if (localSource) return localCheckout(projectId, localSource);
  return repository && commit && !finding.isUncommitted ? { projectId, repository, commit } : null;
}

/** A folder's key among the files: the root is "/". */
export const folderKey = (folder: string): string => (folder === "." ? "/" : `${folder}/`);
