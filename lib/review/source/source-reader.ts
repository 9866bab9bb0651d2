import type { Access } from "@/lib/accounts/access";
import { limitRate } from "@/lib/accounts/limit-rate";
import { inBatches } from "@/lib/collections";
import {
  type Checkout,
  findSourceFiles,
  findUnnamedPaths,
  isLocal,
  saveSourceFiles,
} from "@/lib/db/source/source-files";
import { LIMITS } from "@/lib/finding/limits";
import { storable, withLineFeeds } from "@/lib/finding/text";
import { hasServerToken, serverGithub } from "@/lib/github/client";
import { GithubError } from "@/lib/github/failure";
import { fetchSource } from "@/lib/github/source";

const FILES_A_REQUEST = 40;

/** A repository at a finding's commit: stored files first, then GitHub unless they are local. */
export class SourceReader {
  /** Why GitHub could not be asked. Once it is set, no further request is made. */
  problem: string | null = null;
  /** The problem is one that trying again may get past. */
  mayPass = false;
  /** A public project shows only what results name, and what is public on GitHub, until it shares all its source. */
  readonly #isRestricted: boolean;

  /** `named` are the paths that the finding names. */
  constructor(
    private readonly access: Access,
    readonly checkout: Checkout,
    private readonly named: ReadonlySet<string>,
  ) {
    this.#isRestricted = access.project.isPublic && !access.project.sharesAllSource;
  }

  /** Leaves out what does not exist, could not be had, or may not be shown. */
  async read(paths: string[]): Promise<Map<string, string>> {
    const wanted = [...new Set(paths)].filter(
      (name) => name.length <= LIMITS.pathLength && name === storable(name),
    );
    const files = await findSourceFiles(this.checkout, wanted);
    const isOnGithub = !this.access.project.isSample && !isLocal(this.checkout);
    const missing = isOnGithub ? wanted.filter((name) => !files.has(name)) : [];
    for (const batch of inBatches(missing, FILES_A_REQUEST)) {
      for (const [name, text] of await this.#fetch(batch)) files.set(name, text);
    }
    return new Map(
      (await this.showable(wanted)).flatMap((name) => {
        const text = files.get(name);
        return typeof text === "string" ? [[name, text]] : [];
      }),
    );
  }

  /** Code from a disk or from a private repository is what a restriction holds back. */
  get mayWithhold(): boolean {
    const isPrivate = this.access.project.privateRepositories.includes(
      this.checkout.repository.toLowerCase(),
    );
    return this.#isRestricted && (isLocal(this.checkout) || isPrivate);
  }

  async showable(paths: string[]): Promise<string[]> {
    if (!this.#isRestricted) return paths;
    const unnamed = await findUnnamedPaths(this.checkout, paths);
    return paths.filter((name) => !unnamed.has(name) || this.named.has(name));
  }

  async #fetch(paths: string[]): Promise<Map<string, string | null>> {
    const { project, reviewer } = this.access;
    const { repository } = this.checkout;
    if (!reviewer) this.problem ??= "Sign in to fetch the rest of the source from GitHub.";
    if (!hasServerToken())
      this.problem ??= "The site has no GITHUB_TOKEN, so it cannot fetch the rest of the source.";
    if (this.problem || !reviewer) return new Map();
    await limitRate(`account ${reviewer.id}`, "fetches from GitHub");
    try {
      const { isPrivate, texts } = await fetchSource(serverGithub(), this.checkout, paths);
      if (isPrivate && !project.privateRepositories.includes(repository.toLowerCase())) {
        // Worded as for a missing one, so that a finding cannot probe for private repositories.
        throw new GithubError("not-found", "private");
      }
      const files = new Map(
        paths.map((name, i) => [name, texts[i] == null ? null : storable(withLineFeeds(texts[i]))]),
      );
      await saveSourceFiles(this.checkout, files, { isNamed: !isPrivate });
      return files;
    } catch (error) {
      if (!(error instanceof GithubError)) throw error;
      this.mayPass = error.kind !== "not-found";
      this.problem =
        error.kind === "not-found"
          ? `${repository} was deleted, or is private and the site's owner has not let this project read it.`
          : error.message;
      return new Map();
    }
  }
}
