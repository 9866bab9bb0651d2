import { requireStillOpen } from "@/lib/accounts/access";
import { transaction } from "@/lib/db/engine/client";
import { updateFinding } from "@/lib/db/findings/findings";
import {
  findByKeys,
  findByNumbers,
  findByPlaces,
  findMovablePages,
  insertFindings,
  type KnownFinding,
  lockImports,
  splitOffIssue,
} from "@/lib/db/findings/imports";
import { PARSER_VERSION } from "@/lib/formats/vetbot/parse-body";
import { newFindingId, newIssueColumns } from "@/lib/ingest/columns";
import { type Incoming, numberOf, type Outcome, type Prepared } from "./incoming";
import { matchIssue } from "./match-known";
import { settleClaims } from "./settle-claims";
import { admissionOf } from "./trust";
import { revise, updateKnown } from "./update-known";

/** Stores one batch, in which no key repeats, in one transaction. */
export function storeCandidates(projectId: number, batch: Prepared[], trustedAuthors: string[]) {
  const incoming = batch.map(
    (item): Incoming => ({ ...item, admission: admissionOf(item.candidate, trustedAuthors), claims: null }),
  );
  const issues = incoming.filter((item) => item.candidate.issue);
  const unnumbered = incoming.filter((item) => !item.candidate.issue);
  return transaction(async (): Promise<Outcome[]> => {
    await lockImports(projectId);
    await requireStillOpen(projectId);
    return [...(await storeIssues(projectId, issues)), ...(await storeUnnumbered(projectId, unnumbered))];
  });
}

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
    if (match) outcomes.push(await updateKnown(projectId, match, item));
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
  const byKey = await findByKeys(
    projectId,
    items.map((item) => item.candidate.key),
  );
  const outcomes: Outcome[] = [];
  const fresh: Incoming[] = [];
  for (const item of items) {
    const known = byKey.get(item.candidate.key);
    if (known && !isPage(item)) outcomes.push(await updateKnown(projectId, known, item));
    else if (known || (isPage(item) && places.has(item.columns.placeKey))) outcomes.push("unchanged");
    else fresh.push(item);
  }
  return [...outcomes, ...(await create(projectId, fresh))];
}

const isPage = ({ candidate }: Incoming) => candidate.issue === null && !candidate.carried?.series;

const NOTHING_CARRIED = {
  series: null,
  fingerprint: null,
  goVersion: null,
  isReported: true,
  coverage: null,
  branch: null,
  category: null,
  firstCommit: null,
  fixedAt: null,
  fixedCommit: null,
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
      createdAt: new Date(),
      ...candidate.carried,
      ...candidate.history,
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
