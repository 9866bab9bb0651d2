// Writing a run's results into the findings' own rows.
import { groupBy } from "@/lib/collections";
import { moveCommentLines } from "@/lib/db/findings/comments";
import {
  findAlertRevisions,
  insertFindings,
  outdateJudgements,
  updateRevisionBodies,
} from "@/lib/db/findings/imports";
import type { Project } from "@/lib/db/projects/projects";
import { type StoredResult, updateFindings } from "@/lib/db/runs/results";
import { type Alert, withoutWhitespace } from "@/lib/finding/alert";
import { lineOf } from "@/lib/finding/place";
import type { Observation } from "@/lib/finding/run";
import { PARSER_VERSION } from "@/lib/formats/vetbot/parse-body";
import { alertColumns, NO_COVERAGE, newFindingId } from "@/lib/ingest/columns";
import { updateStatuses } from "@/lib/projects/consensus/update-statuses";
import { returnsTo } from "./compare-result";
import { observationOf, type Standing, withoutHelp } from "./observations";

/** What a row has from its run, and not from its result. */
type Facts = Standing & Pick<StoredResult, "branch" | "category">;

/** Columns that can change while the alert stays the same. */
const BESIDE_THE_ALERT = [
  "branch",
  "category",
  "fingerprint",
  "toolFingerprints",
  "quoteKey",
  "othersKey",
  "copyKey",
  "goVersion",
  "localSource",
] as const;

/** It assigns, since spreading this many columns would take most of an import's time. */
const resultColumns = (project: Project, { alert, toolFingerprints, ...keys }: Observation, facts: Facts) =>
  Object.assign(alertColumns(alert, project), keys, facts, {
    toolFingerprints: toolFingerprints && JSON.stringify(toolFingerprints),
  });

const bodyOf = (alert: Alert) => JSON.stringify(withoutHelp(alert));

const revisionOf = (findingId: string, number: number, alert: Alert) => ({
  findingId,
  number,
  origin: "run",
  title: "",
  body: bodyOf(alert),
});

/** Returns the new findings' ids. */
export async function createResults(project: Project, series: string, results: Observation[], facts: Facts) {
  const rows = results.map((result) => {
    const id = newFindingId();
    const identity = { id, projectId: project.id, sourceKey: `result:${id}`, admission: "accepted" as const };
    const text = { revision: 1, parserVersion: PARSER_VERSION, textKey: "", labels: [], verdictLabels: [] };
    const origin = { series, firstCommit: result.alert.commit };
    return {
      finding: Object.assign(resultColumns(project, result, facts), identity, text, origin),
      revision: revisionOf(id, 1, result.alert),
    };
  });
  await insertFindings(
    rows.map((row) => row.finding),
    rows.map((row) => row.revision),
  );
  return rows.map(({ finding }) => finding.id);
}

/** `isEdited`: its votes may be about other code. */
export type Update = { row: StoredResult; observation: Observation; isEdited: boolean; facts: Facts };

/** Only an edit is a new revision. Returns how many of the findings have changed. */
export async function updateResults(project: Project, updates: Update[]): Promise<number> {
  const changes = updates.map((update) => changeOf(project, update));
  const rows = changes.filter((change) => change.needsWrite).map((change) => change.row);
  if (rows.length > 0) await updateFindings(project.id, rows);
  await moveCommentLines(updates.flatMap(moveOf));
  const edits = updates.filter(({ isEdited }) => isEdited);
  if (edits.length > 0) await revise(project, edits);
  return changes.filter((change) => change.isNews).length;
}

function moveOf({ row, observation, isEdited }: Update) {
  const [from, to] = [lineOf(row), lineOf(observation.alert)];
  return isEdited || from === null || to === null || from === to ? [] : { id: row.id, by: to - from };
}

function changeOf(project: Project, { row: known, observation, isEdited, facts }: Update) {
  const columns = resultColumns(project, observation, facts);
  const isNews =
    isEdited ||
    (["reportKey", "isReported", "branch"] as const).some((name) => columns[name] !== known[name]);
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
  return {
    row,
    isNews,
    needsWrite: isNews || BESIDE_THE_ALERT.some((name) => columns[name] !== known[name]),
  };
}

async function revise(project: Project, edits: Update[]): Promise<void> {
  const ids = edits.map(({ row }) => row.id);
  const earlier = groupBy(await findAlertRevisions(ids), ({ findingId }) => findingId);
  // A revision that ends is kept as voters last saw it. It may have moved or gained its source since it began.
  const ending = edits.flatMap(({ row }) => {
    const last = earlier.get(row.id)?.at(-1);
    if (last?.origin !== "run" || last.number !== row.revision) return [];
    last.body = bodyOf(observationOf(row).alert);
    return last;
  });
  await updateRevisionBodies(ending);
  await insertFindings(
    [],
    edits.map(({ row, observation }) => revisionOf(row.id, row.revision + 1, observation.alert)),
  );
  await outdateJudgements(
    edits.map(({ row: { id }, observation: { alert } }) => {
      const revisions = earlier.get(id) ?? [];
      const alerts = revisions.map(({ body }): Alert => JSON.parse(body));
      const same = revisions.filter((_, at) =>
        returnsTo(alerts[at] as Alert, alerts[at + 1] ?? alert, alert),
      );
      return { id, sameCodeRevisions: same.map(({ number }) => number) };
    }),
  );
  await updateStatuses(project, ids);
}
