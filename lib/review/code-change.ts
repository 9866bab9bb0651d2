// What has changed in a finding since someone voted on it.
import { type FindingRow, findRevision } from "@/lib/db/findings/findings";
import { findLatestVoteEvents } from "@/lib/db/votes/votes";
import type { Alert } from "@/lib/finding/alert";
import { formatPlace } from "@/lib/finding/place";
import { diffQuotes } from "@/lib/finding/quote-diff";
import { entryOrFailure, issueEntry } from "@/lib/formats/entries";

export type CodeChange = NonNullable<Awaited<ReturnType<typeof changeSinceVote>>>;

/** Null if what the voter saw can no longer be read. */
export async function changeSinceVote(finding: FindingRow, reviewerId: number) {
  const [cast] = await findLatestVoteEvents(finding.id, reviewerId);
  const before = cast && (await alertAt(finding, cast.revision));
  if (!before) return null;
  return {
    place: formatPlace(before),
    commit: before.commit,
    /** Null where it is the same now. */
    message: before.message === finding.message ? null : before.message,
    lines: diffQuotes(before, finding),
  };
}

async function alertAt({ id, tracker, number }: FindingRow, revision: number): Promise<Alert | null> {
  const text = await findRevision(id, revision);
  if (!text) return null;
  const { origin, title, body } = text;
  if (origin === "run" || origin === "export") return JSON.parse(body);
  const entry = entryOrFailure(id, () => issueEntry({ tracker, number: number ?? 0, title, body }));
  return entry.outcome === "candidate" ? entry.candidate.alert : null;
}
