import { isDeepStrictEqual } from "node:util";
import { transaction } from "@/lib/db/client";
import { updateFinding } from "@/lib/db/findings";
import {
  findByKeys,
  findByNumbers,
  findByPlaces,
  findMovablePages,
  insertFindings,
  insertRevision,
  type KnownFinding,
  lockImports,
  outdateJudgements,
  splitOffIssue,
} from "@/lib/db/imports";
import { getProject } from "@/lib/db/projects";
import type { Candidate } from "@/lib/finding/candidate";
import { PARSER_VERSION } from "@/lib/formats/vetbot/parse-body";
import { rescoreFindings } from "@/lib/review/rescore-findings";
import {
  issueColumns,
  NO_COVERAGE,
  NO_REPORT,
  newFindingId,
  newIssueColumns,
  reportColumns,
  textKeyOf,
} from "./columns";
import { matchIssue } from "./match-known";
import { admissionOf } from "./trust";

export type Outcome = "created" | "updated" | "unchanged";

/** What can be worked out before any database is asked. */
export const prepare = (candidate: Candidate) => ({
  candidate,
  columns: reportColumns(candidate.report ?? NO_REPORT),
  textKey: textKeyOf(candidate),
});
export type Prepared = ReturnType<typeof prepare>;

type Incoming = Prepared & { admission: ReturnType<typeof admissionOf>; claims: string | null };

/** Stores one batch, in which no key repeats, in one transaction. */
export function storeCandidates(projectId: number, batch: Prepared[], trustedAuthors: string[]) {
  const incoming = batch.map(
    (item): Incoming => ({ ...item, admission: admissionOf(item.candidate, trustedAuthors), claims: null }),
  );
  const issues = incoming.filter((item) => item.candidate.issue);
  const unnumbered = incoming.filter((item) => !item.candidate.issue);
  return transaction(async (): Promise<Outcome[]> => {
    await lockImports(projectId);
    return [...(await storeIssues(projectId, issues)), ...(await storeUnnumbered(projectId, unnumbered))];
  });
}

const numberOf = (item: Incoming) => item.candidate.issue?.number ?? 0;
const placeKeysOf = (items: Incoming[]) => items.map((item) => item.columns.placeKey);

async function storeIssues(projectId: number, issues: Incoming[]): Promise<Outcome[]> {
  if (issues.length === 0) return [];
  const known = await findByNumbers(projectId, issues.map(numberOf));
  const pages = new Map(
    (await findMovablePages(projectId, placeKeysOf(issues))).map((page) => [page.placeKey, page]),
  );
  const outcomes: Outcome[] = [];
  const unknown: Incoming[] = [];
  for (const item of issues) {
    const match = matchIssue(
      item.candidate,
      known.filter((finding) => finding.number === numberOf(item)),
    );
    if (match) outcomes.push(await update(projectId, match, item));
    else unknown.push(item);
  }

  const unclaimed = await settleClaims(
    projectId,
    unknown.toSorted((a, b) => numberOf(a) - numberOf(b)),
  );
  outcomes.push(...Array<Outcome>(unknown.length - unclaimed.length).fill("updated"));

  const fresh: Incoming[] = [];
  for (const item of unclaimed) {
    const page = item.admission === "accepted" ? pages.get(item.columns.placeKey) : undefined;
    if (page && numberOf(item) < (page.number ?? Infinity)) {
      pages.delete(page.placeKey);
      outcomes.push(await joinPage(projectId, page, item));
    } else {
      fresh.push(item);
    }
  }
  return [...outcomes, ...(await create(projectId, fresh))];
}

/** The page's row becomes the issue, so its id and votes are kept. An issue that it had joined moves out. */
async function joinPage(projectId: number, page: KnownFinding, item: Incoming): Promise<Outcome> {
  if (page.number !== null) await splitOffIssue(page.id, newFindingId());
  await updateFinding(page.id, { sourceKey: item.candidate.key, ...newIssueColumns(item.candidate) });
  await revise(projectId, page, item);
  return page.number === null ? "updated" : "created";
}

/** A saved page is known by its place. A result of a run is known by its key alone, since it may have a twin. */
async function storeUnnumbered(projectId: number, items: Incoming[]): Promise<Outcome[]> {
  if (items.length === 0) return [];
  const places = new Set((await findByPlaces(projectId, placeKeysOf(items))).map((known) => known.placeKey));
  const byKey = await findKeyed(
    projectId,
    items.map((item) => item.candidate.key),
  );
  const outcomes: Outcome[] = [];
  const fresh: Incoming[] = [];
  for (const item of items) {
    const known = byKey.get(item.candidate.key);
    if (known && !isPage(item)) outcomes.push(await update(projectId, known, item));
    else if (known || (isPage(item) && places.has(item.columns.placeKey))) outcomes.push("unchanged");
    else fresh.push(item);
  }
  return [...outcomes, ...(await create(projectId, fresh))];
}

const isPage = ({ candidate }: Incoming) => candidate.issue === null && !candidate.carried?.series;

const findKeyed = async (projectId: number, keys: string[]) =>
  new Map(
    (keys.length > 0 ? await findByKeys(projectId, keys) : []).map((known) => [known.sourceKey, known]),
  );

/** Gives each issue that Vetboard wrote to the finding that it was written for. Returns the other issues. */
async function settleClaims(projectId: number, issues: Incoming[]): Promise<Incoming[]> {
  const claimed = await findKeyed(
    projectId,
    issues.flatMap((item) => item.candidate.claims ?? []),
  );
  if (claimed.size === 0) return issues;
  // Only settled trust counts: a guess from this very batch could name whoever copied the text.
  const { trustedAuthors } = await getProject(projectId);
  const others: Incoming[] = [];
  for (const item of issues) {
    const target = claimed.get(item.candidate.claims ?? "");
    const admission = admissionOf(item.candidate, trustedAuthors);
    if (target && admission === "held") {
      others.push({ ...item, admission, claims: target.sourceKey });
    } else if (target?.number === null) {
      await updateFinding(target.id, {
        ...newIssueColumns(item.candidate),
        textKey: item.textKey,
        fromPage: false,
      });
      claimed.set(target.sourceKey, { ...target, number: numberOf(item) });
    } else {
      others.push(item);
    }
  }
  return others;
}

const NOTHING_CARRIED = {
  series: null,
  fingerprint: null,
  goVersion: null,
  isReported: true,
  coverage: null,
};

async function create(projectId: number, items: Incoming[]): Promise<Outcome[]> {
  const rows = items.map((item) => {
    const { candidate, columns, textKey, admission, claims } = item;
    const id = newFindingId();
    const finding = {
      id,
      projectId,
      sourceKey: candidate.key,
      admission,
      problem: candidate.problem,
      fromPage: isPage(item),
      claims,
      ...NOTHING_CARRIED,
      ...candidate.carried,
      revision: 1,
      parserVersion: PARSER_VERSION,
      textKey,
      ...newIssueColumns(candidate),
      ...columns,
    };
    return { finding, revision: { findingId: id, number: 1, origin: candidate.origin, ...candidate.text } };
  });
  await insertFindings(
    rows.map((row) => row.finding),
    rows.map((row) => row.revision),
  );
  return rows.map(() => "created");
}

async function update(projectId: number, known: KnownFinding, item: Incoming): Promise<Outcome> {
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

async function revise(projectId: number, known: KnownFinding, item: Incoming): Promise<void> {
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
  if (!candidate.report) return;

  const moved = (["repository", "commit", "path"] as const).some((part) => columns[part] !== known[part]);
  await updateFinding(known.id, {
    ...columns,
    ...(moved && { hasSource: false, goVersion: null, ...NO_COVERAGE }),
    ...((moved || known.series !== null) && { localSource: null }),
    ...candidate.carried,
    ...(known.admission === "unrecognized" && { admission }),
  });
  if (columns.codeKey !== known.codeKey && known.admission !== "unrecognized") {
    await updateFinding(known.id, NO_COVERAGE);
    await outdateJudgements([known.id]);
    await rescoreFindings(await getProject(projectId), [known.id]);
  }
}
