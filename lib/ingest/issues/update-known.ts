import { isDeepStrictEqual } from "node:util";
import { updateFinding } from "@/lib/db/findings/findings";
import { insertRevision, type KnownFinding, outdateJudgements } from "@/lib/db/findings/imports";
import { getProject } from "@/lib/db/projects/projects";
import { PARSER_VERSION } from "@/lib/formats/vetbot/parse-body";
import { issueColumns, NO_COVERAGE } from "@/lib/ingest/columns";
import { updateStatuses } from "@/lib/projects/consensus/update-statuses";
import type { Incoming, Outcome } from "./incoming";

export async function updateKnown(projectId: number, known: KnownFinding, item: Incoming): Promise<Outcome> {
  const { candidate } = item;
  const issueUpdatedAt = candidate.issue?.updatedAt;
  // An old export must not undo a newer edit.
  if (issueUpdatedAt && known.issueUpdatedAt && issueUpdatedAt < known.issueUpdatedAt) return "unchanged";

  const facts = issueColumns(candidate);
  const factsChanged = Object.entries(facts).some(
    ([name, value]) => value !== undefined && !isDeepStrictEqual(value, known[name as keyof typeof facts]),
  );
  // A result follows its tool's runs, and not the issue that was written for it.
  const textChanged =
    candidate.origin === "export"
      ? item.columns.reportKey !== known.reportKey
      : known.series === null && item.textKey !== known.textKey;
  if (!factsChanged && !textChanged) return "unchanged";

  const learnsTracker = known.tracker === null && facts.tracker !== undefined;
  await updateFinding(known.id, {
    ...facts,
    issueUpdatedAt,
    ...(learnsTracker && { sourceKey: candidate.key }),
  });
  if (textChanged) await revise(projectId, known, item);
  return "updated";
}

export async function revise(projectId: number, known: KnownFinding, item: Incoming): Promise<void> {
  const { candidate, columns, textKey, admission } = item;
  const revision = known.revision + 1;
  await insertRevision({
    findingId: known.id,
    number: revision,
    origin: candidate.origin,
    ...candidate.text,
  });
  await updateFinding(known.id, {
    revision,
    textKey,
    problem: candidate.problem,
    parserVersion: PARSER_VERSION,
  });
  // An edit that cannot be read leaves reviewers with the last text that could.
  if (!candidate.alert) return;

  const moved = (["repository", "commit", "path"] as const).some((part) => columns[part] !== known[part]);
  await updateFinding(known.id, {
    ...columns,
    ...(moved && { hasSource: false, goVersion: null, ...NO_COVERAGE }),
    ...((moved || known.series !== null) && { localSource: null, quoteKey: null, othersKey: null }),
    ...candidate.carried,
    ...(known.admission === "unrecognized" && { admission }),
  });
  if (columns.codeKey !== known.codeKey && known.admission !== "unrecognized") {
    await updateFinding(known.id, NO_COVERAGE);
    await outdateJudgements(
      [{ id: known.id, sameCodeRevisions: [] }],
      candidate.issue?.editedAt ?? candidate.issue?.updatedAt,
    );
    await updateStatuses(await getProject(projectId), [known.id]);
  }
}
