import { insertFindings, outdateJudgements } from "@/lib/db/findings/imports";
import type { Project } from "@/lib/db/projects/projects";
import { type EarlierResult, updateFindings } from "@/lib/db/runs/results";
import { type Alert, flaggedCode, withoutWhitespace } from "@/lib/finding/alert";
import { fingerprintsDiffer } from "@/lib/finding/match-results";
import { PARSER_VERSION } from "@/lib/formats/vetbot/parse-body";
import { alertColumns, NO_COVERAGE, newFindingId } from "@/lib/ingest/columns";
import { updateStatuses } from "@/lib/projects/consensus/update-statuses";

type Incoming = {
  alert: Alert;
  series: string;
  fingerprint: string | null;
  goVersion: string | null;
  localSource: string | null;
  hasSource: boolean;
  known: EarlierResult | undefined;
};

function resultColumns(
  project: Project,
  { alert, series, fingerprint, goVersion, localSource, hasSource }: Incoming,
) {
  return {
    ...alertColumns(alert, project),
    series,
    fingerprint,
    goVersion,
    localSource,
    hasSource,
    isReported: true,
  };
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
  const coverageHolds =
    columns.copyKey === known.copyKey && (columns.copyKey !== null || columns.startLine === known.startLine);
  const row = {
    id: known.id,
    revision: known.revision + (isEdited ? 1 : 0),
    ...columns,
    ...(coverageHolds
      ? { coverage, coverageLines, coverageIsAssumed: coverageIsAssumed || columns.commit !== known.commit }
      : NO_COVERAGE),
  };
  const facts = ["series", "fingerprint", "goVersion", "localSource"] as const;
  const needsWrite = isNews || facts.some((name) => columns[name] !== known[name]);
  return { row, alert: result.alert, isEdited, isNews, needsWrite };
}

/** Source that was once supplied is kept when the same result comes again without any. */
function withKnownSource(known: EarlierResult, result: Incoming): Incoming {
  const alert = { ...result.alert, repository: result.alert.repository ?? known.repository };
  const bringsSource = result.localSource !== null || (alert.commit ?? known.commit) !== known.commit;
  const hasMoved = alert.path !== known.path || alert.flaggedLine !== known.flaggedLine;
  const isQuoted = withoutWhitespace(known.snippet).includes(withoutWhitespace(alert.snippet));
  const hadSource = known.localSource !== null || known.commit !== null;
  if (bringsSource || hasMoved || !isQuoted || !hadSource) return { ...result, alert };
  const { commit, startLine, endLine, snippet, localSource, hasSource, goVersion } = known;
  const quote = localSource !== null && { startLine, endLine, snippet };
  return {
    ...result,
    alert: { ...alert, commit, ...quote },
    localSource,
    hasSource,
    goVersion: result.goVersion ?? goVersion,
  };
}

function codeDiffers(known: EarlierResult, { alert, localSource, fingerprint }: Incoming): boolean {
  const [before, after] = [withoutWhitespace(flaggedCode(known)), withoutWhitespace(flaggedCode(alert))];
  // Where a side has no code, only the tool can tell.
  if (before === "" || after === "") return fingerprintsDiffer(known, { fingerprint });
  // A tool may quote part of a line, where its source gives all of it.
  if (known.localSource === null && localSource !== null) return !after.includes(before);
  if (known.localSource !== null && localSource === null) return !before.includes(after);
  return before !== after;
}
