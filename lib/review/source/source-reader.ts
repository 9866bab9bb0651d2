import path from "node:path/posix";
import type { Access } from "@/lib/accounts/access";
import { inBatches } from "@/lib/collections";
import { type Checkout, findSourceFiles, isLocal, saveSourceFiles } from "@/lib/db/source/source-files";
import { goModsAbove } from "@/lib/finding/language";
import { storable, withLineFeeds } from "@/lib/finding/text";
import { hasServerToken, serverGithub } from "@/lib/github/client";
import { GithubError } from "@/lib/github/failure";
import { fetchSource } from "@/lib/github/source";
import { parseGoMod } from "@/lib/go/go-mod";
import { LONGEST_PATH } from "./checkout";

const FILES_A_REQUEST = 40;

/** A repository at a finding's commit: stored files first, then GitHub unless they are local. */
export class SourceReader {
  /** Why GitHub could not be asked. Once it is set, no further request is made. */
  problem: string | null = null;

  constructor(
    private readonly access: Access,
    readonly checkout: Checkout,
  ) {}

  /** Leaves out what does not exist or could not be had. */
  async read(paths: string[]): Promise<Map<string, string>> {
    const wanted = [...new Set(paths)].filter((name) => name.length <= LONGEST_PATH);
    const files = await findSourceFiles(this.checkout, wanted);
    const isOnGithub = !this.access.project.isSample && !isLocal(this.checkout);
    const missing = isOnGithub ? wanted.filter((name) => !files.has(name)) : [];
    for (const batch of inBatches(missing, FILES_A_REQUEST)) {
      for (const [name, text] of await this.#fetch(batch)) files.set(name, text);
    }
    return new Map(
      wanted.flatMap((name) => {
        const text = files.get(name);
        return typeof text === "string" ? [[name, text]] : [];
      }),
    );
  }

  /** The nearest go.mod above a file. */
  async moduleOf(file: string) {
    const candidates = goModsAbove(file);
    const [nearest] = await this.read(candidates);
    return nearest ? { root: path.dirname(nearest[0]), ...parseGoMod(nearest[1]) } : null;
  }

  async #fetch(paths: string[]): Promise<Map<string, string | null>> {
    const { project, reviewer } = this.access;
    const { repository } = this.checkout;
    if (!reviewer) this.problem ??= "Sign in to fetch the rest of the source from GitHub.";
    if (!hasServerToken())
      this.problem ??= "The site has no GITHUB_TOKEN, so it cannot fetch the rest of the source.";
    if (this.problem) return new Map();
    try {
      const { isPrivate, texts } = await fetchSource(serverGithub(), this.checkout, paths);
      if (isPrivate && !project.privateRepositories.includes(repository.toLowerCase())) {
        // Worded as for a missing one, so that a finding cannot probe for private repositories.
        throw new GithubError("not-found", "private");
      }
      const files = new Map(
        paths.map((name, i) => [name, texts[i] == null ? null : storable(withLineFeeds(texts[i]))]),
      );
      await saveSourceFiles(this.checkout, files);
      return files;
    } catch (error) {
      if (!(error instanceof GithubError)) throw error;
      this.problem =
        error.kind === "not-found"
          ? `${repository} was deleted, or is private and the site's owner has not let this project read it.`
          : error.message;
      return new Map();
    }
  }
}
