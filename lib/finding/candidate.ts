import { hash } from "node:crypto";
import { type Alert, flaggedCode, type Quote, withoutWhitespace } from "./alert";
import type { Coverage } from "./coverage";
import type { Issue } from "./issue";
import { shapeOf } from "./place";

/** A finding on its way in. Either it parsed, or `problem` says why it is only kept. */
export type Candidate = {
  /** Unique in a project. */
  key: string;
  origin: "issue" | "page" | "export";
  issue: Omit<Issue, "title" | "body"> | null;
  /** The original text, kept so that it can be parsed again. */
  text: { title: string; body: string };
  /** The source key of the finding that Vetboard wrote this text for. Anyone can copy it. */
  claims?: string;
  /** What Vetboard's own texts carry besides the alert. */
  carried?: {
    series: string | null;
    fingerprint: string | null;
    goVersion: string | null;
    isReported?: boolean;
    coverage?: Coverage | null;
  };
  /** What an export says of its runs. A finding that the project has already keeps its own. */
  history?: Record<"branch" | "category" | "firstCommit" | "fixedCommit", string | null> & {
    createdAt: Date;
    fixedAt: Date | null;
  };
} & ({ alert: Alert; problem: null } | { alert: null; problem: string });

export type Failure = { item: string; reason: string };

export type ImportEntry =
  { outcome: "candidate"; candidate: Candidate } | { outcome: "skipped" } | ({ outcome: "failed" } & Failure);

export const digest = (...parts: unknown[]): string =>
  hash("sha256", JSON.stringify(parts), "base64url").slice(0, 22);

/** Null where there is no code. */
export function codeKeyOf(quote: Quote): string | null {
  const code = withoutWhitespace(flaggedCode(quote));
  return code === "" ? null : digest(code);
}

export function fingerprints(alert: Alert) {
  const code = withoutWhitespace(alert.snippet);
  const snippetKey = digest(code);
  return {
    /** Changes when the code itself does. */
    codeKey: alert.flaggedEndLine ? digest(withoutWhitespace(flaggedCode(alert))) : snippetKey,
    /** Shared by copies: the same variable or rule, the same code, and any other locations in the same places. */
    copyKey:
      code === ""
        ? repeatKeyOf(alert)
        : digest(alert.variable ?? alert.kind, snippetKey, ...shapeOf(alert.locations)),
    /** Shared by a saved page and its issue: the same place, message and code. */
    placeKey: digest(fileOf(alert), alert.startLine, alert.endLine, alert.message, snippetKey),
  };
}

/** With no code, a copy says the very same of the very same place, as when a header is reported for each of its users. */
function repeatKeyOf({ tool, repository, path, kind, message, locations, graphs }: Alert): string | null {
  if (path === null || message === null || !locations?.length) return null;
  const places = locations.map(({ path, line, column }) => [path, line, column]);
  const steps = graphs.flatMap(({ nodes }) => nodes.map(({ label }) => label));
  return digest(tool, repository, kind, message, places, steps);
}

type FilePlace = Pick<Alert, "repository" | "commit" | "path">;
const fileOf = (alert: FilePlace | null): string => digest(alert?.repository, alert?.commit, alert?.path);

export const pageKey = (alert: Alert): string => `page:${fingerprints(alert).placeKey}`;

/** With no tracker named, the file tells apart two trackers' issues that share a number. */
export const issueKey = (tracker: string | null, number: number, alert: FilePlace | null): string =>
  `issue:${tracker ?? `?${fileOf(alert)}`}#${number}`;
