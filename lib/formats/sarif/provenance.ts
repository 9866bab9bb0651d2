// Which repository, commit and branch a run is about.
import type { Run } from "@/lib/finding/run";
import { asFolder, type PathOf } from "./paths";
import type { SarifRun } from "./schema";

type Entry = SarifRun["versionControlProvenance"][number];

/** `folder` ends in a slash, and is empty for the root. */
export type CodeBase = Pick<Run, "repository" | "codeBase" | "commit" | "branch"> & { folder: string };

const ADDRESS = /^(?:[a-z+]+:\/\/)?(?:[^@/]+@)?(?:www\.)?([^/:]+)(?::\d+(?=\/))?[/:](.+?)(?:\.git)?\/?$/i;

function described(entry: Entry): Omit<CodeBase, "folder"> {
  const [, host = "", name = ""] = ADDRESS.exec(entry?.repositoryUri ?? "") ?? [];
  const isOnGitHub = host.toLowerCase() === "github.com" && /^[\w.-]+\/[\w.-]+$/.test(name);
  const branch = BRANCH_NAME.exec(entry?.branch ?? "")?.[1];
  return {
    repository: isOnGitHub ? name : null,
    codeBase: host && !isOnGitHub ? { remote: `${host}/${name}`.toLowerCase() } : undefined,
    commit: /^[\da-f]{7,64}$/i.exec(entry?.revisionId ?? "")?.[0].toLowerCase() ?? null,
    // Git calls a detached checkout HEAD.
    branch: branch === "HEAD" ? undefined : branch,
  };
}

export const BRANCH_NAME = /^(?:refs\/heads\/)?([^\p{Cc}\p{Cs}\s*]{1,300})$/u;

/** A hint to the root of absolute paths. Where the log maps its repositories to folders, those say more. */
export const unmappedRepositoryOf = ({ versionControlProvenance }: SarifRun): string | null =>
  described(versionControlProvenance.find((entry) => !entry?.mappedTo)).repository;

/** The root's comes first, and then those of other folders, such as submodules. */
export function codeBasesOf(run: SarifRun, pathOf: PathOf): [CodeBase, ...CodeBase[]] {
  const all = run.versionControlProvenance.map((entry) => ({
    ...described(entry),
    folder: pathOf(asFolder(entry?.mappedTo))?.replace(/^\.\/$/, "") ?? "",
  }));
  const root = all.find(({ folder }) => folder === "") ?? { ...described(undefined), folder: "" };
  const byFolder = new Map(all.filter(({ folder }) => folder !== "").map((other) => [other.folder, other]));
  return [root, ...byFolder.values()];
}
