import { insertFindings, outdateJudgements } from "@/lib/db/findings/imports";
import type { Project } from "@/lib/db/projects/projects";
import { type EarlierResult, updateFindings } from "@/lib/db/runs/results";
import { type Alert, withoutWhitespace } from "@/lib/finding/alert";
import { PARSER_VERSION } from "@/lib/formats/vetbot/parse-body";
import { alertColumns, NO_COVERAGE, newFindingId } from "@/lib/ingest/columns";
import { updateStatuses } from "@/lib/projects/consensus/update-statuses";
import { codeDiffers, type Incoming, withKnownSource } from "./compare-result";

const FACTS = ["series", "fingerprint", "quoteKey", "othersKey", "goVersion", "localSource"] as const;

function resultColumns(project: Project, result: Incoming) {
  const { alert, series, fingerprint, quoteKey, othersKey, goVersion, localSource, hasSource } = result;
  const facts = { series, fingerprint, quoteKey, othersKey, goVersion, localSource, hasSource };
  return { ...alertColumns(alert, project), ...facts, isReported: true };
}

const revisionOf = (findingId: string, number: number, alert: Alert) => ({
  findingId,
  number,
  origin: "run",
  title: "",
  body: JSON.stringify({ ...alert, ruleHelp: undefined, ruleHelpMarkdown: undefined }),
});

export async function createResults(project: Project, results: Incoming[]): Promise<number> {
  const rows = results.map((result) => {
    const id = newFindingId();
    const identity = { id, projectId: project.id, sourceKey: `result:${id}`, admission: "accepted" as const };
    const text = { revision: 1, parserVersion: PARSER_VERSION, textKey: "" };
    return {
      finding: { ...identity, ...text, labels: [], verdictLabels: [], ...resultColumns(project, result) },
      revision: revisionOf(id, 1, result.alert),
    };
  });
  await insertFindings(
    rows.map((row) => row.finding),
    rows.map((row) => row.revision),
  );
  return rows.length;
}

/** Brings the findings that the results matched up to date. Only a change of code is a new revision. */
export async function updateResults(project: Project, results: Incoming[]) {
  const changes = results.flatMap((result) => (result.known ? changeOf(project, result.known, result) : []));
  await updateFindings(
    project.id,
    changes.filter((change) => change.needsWrite).map((change) => change.row),
  );
  const edited = changes.filter((change) => change.isEdited);
  if (edited.length > 0) {
    const ids = edited.map(({ row }) => row.id);
    await insertFindings(
      [],
      edited.map(({ row, alert }) => revisionOf(row.id, row.revision, alert)),
    );
    await outdateJudgements(ids);
    await updateStatuses(project, ids);
  }
  const updated = changes.filter((change) => change.isNews).length;
  return { updated, unchanged: changes.length - updated };
}

function changeOf(project: Project, known: EarlierResult, given: Incoming) {
  const result = withKnownSource(known, given);
  const columns = resultColumns(project, result);
  const isEdited = codeDiffers(known, result);
  const isNews = columns.reportKey !== known.reportKey || !known.isReported || isEdited;
  const { coverage, coverageLines, coverageIsAssumed } = known;
  const snippet = withoutWhitespace(columns.snippet);
  const coverageHolds =
    snippet === withoutWhitespace(known.snippet) && (snippet !== "" || columns.startLine === known.startLine);
  const row = {
    id: known.id,
    revision: known.revision + (isEdited ? 1 : 0),
    ...columns,
    ...(coverageHolds
      ? { coverage, coverageLines, coverageIsAssumed: coverageIsAssumed || columns.commit !== known.commit }
      : NO_COVERAGE),
  };
  const needsWrite = isNews || FACTS.some((name) => columns[name] !== known[name]);
  return { row, alert: result.alert, isEdited, isNews, needsWrite };
}
