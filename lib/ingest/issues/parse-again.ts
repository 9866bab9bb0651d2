import { transaction } from "@/lib/db/engine/client";
import { readFact, writeFact } from "@/lib/db/engine/site-facts";
import { type FindingChanges, updateFinding } from "@/lib/db/findings/findings";
import { findOutdatedParses } from "@/lib/db/findings/imports";
import { entryOrFailure, issueEntry } from "@/lib/formats/entries";
import { PARSER_VERSION } from "@/lib/formats/vetbot/parse-body";
import { alertColumns } from "@/lib/ingest/columns";
import { admissionOf } from "./trust";

const BATCH = 100;

type Outdated = Awaited<ReturnType<typeof findOutdatedParses>>[number];

/** After an upgrade, reads the stored texts with the new parser. The text has not changed, so votes still count. */
export async function parseAgainAfterUpgrade(): Promise<void> {
  if ((await readFact("parserVersion")) === String(PARSER_VERSION)) return;
  while (true) {
    const batch = await findOutdatedParses(PARSER_VERSION, BATCH);
    if (batch.length === 0) break;
    await transaction(async () => {
      for (const finding of batch)
        await updateFinding(finding.id, { ...reparse(finding), parserVersion: PARSER_VERSION });
    });
  }
  await writeFact("parserVersion", String(PARSER_VERSION));
}

function reparse({ revisions: [text], project, ...finding }: Outdated): FindingChanges {
  if (finding.series !== null || (text?.origin !== "issue" && text?.origin !== "page")) return {};
  const issue = {
    tracker: finding.tracker,
    number: finding.number ?? 0,
    author: finding.author ?? undefined,
  };
  const entry = entryOrFailure(finding.id, () =>
    issueEntry({ ...issue, title: text.title, body: text.body }),
  );
  if (entry.outcome !== "candidate") return {};
  const { alert, problem } = entry.candidate;
  if (!alert) return { problem };
  const admission =
    finding.admission === "unrecognized" ? admissionOf(entry.candidate, project.trustedAuthors) : undefined;
  return { ...alertColumns(alert, project), problem, admission };
}
