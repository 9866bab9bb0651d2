import { hash } from "node:crypto";
import type { Coverage } from "./coverage";
import type { Issue } from "./issue";
import { flaggedCode, type Report, withoutWhitespace } from "./report";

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
  /** What Vetboard's own texts carry besides the report. */
  carried?: {
    series: string | null;
    fingerprint: string | null;
    goVersion: string | null;
    isReported?: boolean;
    coverage?: Coverage | null;
  };
} & ({ report: Report; problem: null } | { report: null; problem: string });

export type Failure = { item: string; reason: string };

export type ImportEntry =
  { outcome: "candidate"; candidate: Candidate } | { outcome: "skipped" } | ({ outcome: "failed" } & Failure);

export const digest = (...parts: unknown[]): string =>
  hash("sha256", JSON.stringify(parts), "base64url").slice(0, 22);

export function fingerprints(report: Report) {
  const code = withoutWhitespace(report.snippet);
  const snippetKey = digest(code);
  return {
    /** Changes when the code itself does. */
    codeKey: report.flaggedEndLine ? digest(withoutWhitespace(flaggedCode(report))) : snippetKey,
    /** Shared by copies: the same variable or rule, and the same code. */
    copyKey: code === "" ? null : digest(report.variable ?? report.kind, snippetKey),
    /** Shared by a saved page and its issue: the same place, message and code. */
    placeKey: digest(fileOf(report), report.startLine, report.endLine, report.message, snippetKey),
  };
}

type FilePlace = Pick<Report, "repository" | "commit" | "path">;
const fileOf = (report: FilePlace | null): string => digest(report?.repository, report?.commit, report?.path);

export const pageKey = (report: Report): string => `page:${fingerprints(report).placeKey}`;

/** With no tracker named, the file tells apart two trackers' issues that share a number. */
export const issueKey = (tracker: string | null, number: number, report: FilePlace | null): string =>
  `issue:${tracker ?? `?${fileOf(report)}`}#${number}`;
