import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";

const LARGEST_LISTING = 256 * 1024 * 1024;

type GitPlace = {
  /** The folder's path within its work tree, ending in a slash unless it is empty. */
  prefix: string;
  /** The remote's host, if it has one. */
  host: string | null;
  repository: string | null;
  commit: string | null;
};

/** Null outside a work tree, or without git. */
export function findGitPlace(folder: string): GitPlace | null {
  const prefix = git(folder, "rev-parse", "--show-prefix");
  if (prefix === null) return null;
  const remotes =
    git(folder, "config", "--local", "--get-regexp", String.raw`^remote\..*\.url$`)?.split("\n") ?? [];
  const remote = remotes.find((line) => line.startsWith("remote.origin.url ")) ?? remotes[0] ?? "";
  return {
    prefix,
    ...parseRemote(remote.slice(remote.indexOf(" ") + 1)),
    commit: git(folder, "rev-parse", "--verify", "--quiet", "HEAD"),
  };
}

/** Only the host and the path are taken, so a password or token in the address goes no further. */
export function parseRemote(address: string): Pick<GitPlace, "host" | "repository"> {
  // The short form of SSH, user@host:owner/name, is no URL.
  const url = URL.parse(
    address.includes("://") ? address : `ssh://${address.replace(/:(?=[^:]*$)\/?/, "/")}`,
  );
  const repository = url?.pathname.replace(/^\/+|(?:\.git)?\/*$/g, "") ?? "";
  const isHosted = address.includes(":") && url?.hostname && /^[\w.~-]+(?:\/[\w.~-]+)+$/.test(repository);
  return isHosted ? { host: url.hostname.toLowerCase(), repository } : { host: null, repository: null };
}

/** The files among these whose content is not that of the last commit. Their paths start at the top of the work tree. */
export function uncommittedAmong(top: string, files: Map<string, string>): Set<string> {
  const listing = git(top, "ls-tree", "-r", "-z", "HEAD") ?? "";
  const entries = listing.matchAll(/ blob (\w+)\t([^\0]*)/g);
  const blobs = new Map(Array.from(entries, ([, id = "", name]) => [name, id]));
  const isCommitted = (name: string, text: string) => {
    const id = blobs.get(name) ?? "";
    // A commit may hold the file as it is on disk, or with its line endings converted.
    return [Buffer.from(text), readFileSync(path.join(top, name))].some((content) => {
      const hash = createHash(id.length === 64 ? "sha256" : "sha1");
      return hash.update(`blob ${content.length}\0`).update(content).digest("hex") === id;
    });
  };
  return new Set([...files].filter(([name, text]) => !isCommitted(name, text)).map(([name]) => name));
}

/**
 * What only git knows of a folder, by paths from it: the files that it tracks, and what it ignores, also by patterns
 * from outside the folder. An ignored folder ends in a slash. Both are empty outside a work tree.
 */
export function listTrackedAndIgnored(folder: string): { tracked: string[]; ignored: Set<string> } {
  const list = (...flags: string[]) =>
    git(folder, "ls-files", "-z", ...flags)
      ?.split("\0")
      .filter(Boolean) ?? [];
  return {
    tracked: list("--cached"),
    ignored: new Set(list("--others", "--ignored", "--exclude-standard", "--directory")),
  };
}

/**
 * Use it only to read references, settings, trees and files' names, which is safe whoever owns the folder. A command
 * that reads the files themselves, such as `status`, runs the filters that the checkout configures.
 */
function git(folder: string, ...command: string[]): string | null {
  // A hook's GIT_DIR would point at another repository.
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CEILING)/.test(name));
  // A partial clone would fetch a missing tree, with a command of its own choosing.
  const offline = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };
  const settings = ["-c", "safe.directory=*", "-c", "core.fsmonitor="];
  const { status, stdout } = spawnSync("git", ["--no-pager", ...settings, "-C", folder, ...command], {
    encoding: "utf8",
    env: { ...Object.fromEntries(inherited), ...offline, NODE_ENV: process.env.NODE_ENV },
    maxBuffer: LARGEST_LISTING,
    timeout: 30_000,
  });
  return status === 0 ? stdout.replace(/\n$/, "") : null;
}
