import { AppError } from "@/lib/errors";
import { type ImportEntry, issueKey, pageKey } from "@/lib/finding/candidate";
import type { Issue } from "@/lib/finding/issue";
import { storable, withLineFeeds } from "@/lib/finding/text";
import type { Profile } from "./coverage/profile";
import { readOwnIssue } from "./own-issue";
import { parseIssueBody } from "./vetbot/parse-body";

/** What a file can hold. A log or a profile is taken in as a whole. */
export type FileEntry =
  | ImportEntry
  | { outcome: "sarif"; log: object; place: string }
  | { outcome: "profile"; profile: Profile; note: string | null };

export const failed = (item: string, reason: string): ImportEntry => ({ outcome: "failed", item, reason });

/** Turns an expected error into a failed entry, so that one bad item does not stop the rest. */
export function entryOrFailure(item: string, read: () => ImportEntry): ImportEntry {
  try {
    return read();
  } catch (error) {
    if (error instanceof AppError) return failed(item, error.message);
    throw error;
  }
}

export function issueEntry({ title, body, ...issue }: Issue): ImportEntry {
  const text = { title: storable(title), body: storable(withLineFeeds(body)) };
  const own = readOwnIssue(text.body);
  if (own) {
    const key = issueKey(issue.tracker, issue.number, own.alert);
    return { outcome: "candidate", candidate: { key, origin: "issue", issue, text, ...own } };
  }
  const parsed = parseIssueBody(text.body, text.title);
  if (parsed.outcome === "not-a-finding") return { outcome: "skipped" };
  const content =
    parsed.outcome === "finding"
      ? { alert: parsed.alert, problem: null }
      : { alert: null, problem: parsed.reason };
  const key = issueKey(issue.tracker, issue.number, content.alert);
  return { outcome: "candidate", candidate: { key, origin: "issue", issue, text, ...content } };
}

/** A saved page or a pasted body. Null when the text is no finding at all. */
export function pageEntry(pageText: string): ImportEntry | null {
  const text = { title: "", body: storable(withLineFeeds(pageText)) };
  const own = readOwnIssue(text.body);
  if (own) {
    if (!own.alert) throw new AppError("invalid_input", own.problem);
    return {
      outcome: "candidate",
      candidate: { key: own.claims, origin: "page", issue: null, text, ...own },
    };
  }
  const parsed = parseIssueBody(text.body);
  if (parsed.outcome === "not-a-finding") return null;
  if (parsed.outcome === "unrecognized") throw new AppError("invalid_input", parsed.reason);
  const { alert } = parsed;
  return {
    outcome: "candidate",
    candidate: { key: pageKey(alert), origin: "page", issue: null, text, alert, problem: null },
  };
}
