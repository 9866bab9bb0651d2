import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { listFields, SORTS } from "@/lib/finding/filters";
import { makeRule } from "@/lib/projects/standing-rules/make-rule";
import { answerAll, importInOrder, resultsOf } from "@/test/audits";
import { restIssue } from "@/test/issues";
import { importLog } from "@/test/runs";
import { at, sarifResult } from "@/test/sarif";
import { findingsOf, importInto, memberOf, STRANGER } from "@/test/site";
import { castVote } from "./cast-vote";
import { browseFindings, listFindings } from "./list-findings";
import { skipFinding } from "./skip-finding";

const fieldsOf = (query) => listFields(new URLSearchParams(query));
const browse = async (query, caller = undefined) =>
  browseFindings(caller ?? (await ownerCaller()), "depot", fieldsOf(query));
const lines = async (query, caller = undefined) =>
  (await browse(query, caller)).items.map(({ flaggedLine }) => flaggedLine).sort((a, b) => a - b);

const RESULTS = [
  sarifResult({ ruleId: "G304", level: "error", locations: [at("mq/broker.go", 183)] }),
  sarifResult({ ruleId: "G304", locations: [at("mq/pawnbroker.go", 18), at("mq/dial.go", 7)] }),
  sarifResult({ ruleId: "B101", locations: [at("tests/deep/a.py", 3)] }),
  sarifResult({ ruleId: "B602", locations: [at("tests/b.py", 4)] }),
];

async function expectLines(cases) {
  for (const [query, expected] of Object.entries(cases)) expect(await lines(query), query).toEqual(expected);
}

test("a filter takes several values, exclusions and globs", async () => {
  await importLog(RESULTS);
  await importInto("depot", [restIssue(1507, { finding: { message: "" } })]);
  await expectLines({
    "kind=B101&kind=B602": [3, 4],
    "kind=B101&kind=G304&not-path=mq/broker.go": [3, 18],
    "tool=Linter&not-kind=G304&not-kind=B602": [3],
    // The issue has no level at all.
    "not-level=error&not-level=warning": [null],
    "path=tests/**": [3, 4],
    "path=tests/*&path=**/broker.go": [4, 183],
    "path=mq": [18, 183],
    "path=(%5B%5C": [],
    "tool=Linter&not-q=broker": [3, 4],
    "kind=B101&not-kind=B101": [],
  });
  const { counts, total } = await browse("tool=Linter&not-kind=G304&path=**/*.py&path=mq/broker.go");
  expect(total).toBe(2);
  expect(counts.kind).toEqual(["B101", "B602", "G304"].map((value) => ({ value, count: 1 })));
  await expect(browse("level=error&level=fatal")).rejects.toThrow(/^level: must be one of error/);
});

test("several runs or branches give the findings of any of them", async () => {
  await importLog(RESULTS.slice(0, 2), { branch: "main" });
  await importLog(RESULTS.slice(1, 3), { branch: "one", isPartial: true });
  await importLog(RESULTS.slice(3), { branch: "two", isPartial: true });
  const [first, second, third] = (await db().run.findMany({ orderBy: { id: "asc" } })).map(({ id }) => id);
  await expectLines({
    "branch=one&branch=two": [3, 4, 18],
    "branch=one&not-branch=main": [3],
    "not-branch=one": [183],
    [`run=${first}&run=${third}`]: [4, 18, 183],
    [`run=${second}&not-run=${first}`]: [3],
    [`run=${second}&run=${third}&change=new`]: [3, 4],
  });
});

test("search finds what the rows show", async () => {
  await importLog(RESULTS);
  await importInto("depot", [restIssue(1507, { finding: { repository: "example/harbour" } })]);
  await expectLines({
    "q=broker.go:183": [183],
    "q=mq/Broker.go:183:9": [183],
    "q=broker.go:18": [],
    "q=dial.go:7": [18],
    "q=dial.go": [18],
    "q=g304": [18, 183],
    "q=Linter B101": [3],
    "q=example/harbour": [11],
    "q=1507": [11],
    "q=isRelated": [],
  });
});

test("an exclusion tells nothing that is withheld", async () => {
  await importLog(RESULTS);
  const [first] = await findingsOf("depot");
  await castVote(await ownerCaller(), first.id, { verdict: "bug" });
  const voter = await memberOf("depot", "voter");
  for (const query of ["not-status=unreviewed", "not-verdict=bug", "not-audit=true", "not-minVotes=1"])
    expect((await browse(query, voter)).total, query).toBe(4);
});

test("an unknown filter is named, and leaves nothing out", async () => {
  await importLog(RESULTS);
  const page = await listFindings(
    await ownerCaller(),
    "depot",
    fieldsOf("knid=B101&not-sort=path&limit=9&limit=3"),
  );
  expect(page).toMatchObject({ total: 4, items: { length: 3 }, unknownFilters: ["knid", "not-sort"] });
});

test("in every order, Previous leads back through the same pages", async () => {
  await importLog(resultsOf("B101", 7));
  for (const sort of SORTS) {
    const pages = [];
    const open = (cursor) => browse({ sort, limit: "2", cursor: cursor ?? "" });
    for (let page = await open(null); page; page = page.nextCursor && (await open(page.nextCursor)))
      pages.push(page);
    expect(pages.map(({ passed }) => passed)).toEqual([0, 2, 4, 6]);
    for (const [index, { previousCursor }] of pages.slice(1).entries())
      expect(await open(previousCursor)).toMatchObject({
        items: pages[index].items,
        nextCursor: pages[index].nextCursor,
      });
  }
});

test("a cursor of the first release still leads to its page", async () => {
  await importInto("depot", [restIssue(1), restIssue(2)]);
  const [{ serial }] = await findingsOf("depot");
  const cursor = Buffer.from(JSON.stringify(["", 1, serial])).toString("base64url");
  expect((await browse({ cursor })).items).toMatchObject([{ number: 2 }]);
});

test.each([
  ["reviewer", { inScope: 4, outOfScope: 2 }],
  ["expert", { inScope: 7, outOfScope: 2 }],
])("the list says how many findings the queue will serve to the role %s", async (role, waiting) => {
  await importInOrder([
    ...resultsOf("leak", 10),
    ...resultsOf("leak", 2, "a_test.go"),
    ...resultsOf("other", 2),
  ]);
  const [owner, voter, other] = [
    await ownerCaller(),
    await memberOf("depot", "voter", role),
    await memberOf("depot", "other", "expert"),
  ];
  await memberOf("depot", "absent");
  const ids = (await findingsOf("depot")).map(({ id }) => id);
  await castVote(owner, ids[0], { verdict: "bug" });
  await castVote(owner, ids[1], { verdict: "bug" });
  await castVote(other, ids[1], { verdict: "mitigated" });
  await castVote(voter, ids[2], { verdict: "bug" });
  await skipFinding(voter, ids[3], {});
  await makeRule(owner, "depot", {
    filter: `id=${ids[4]}&id=${ids[5]}`,
    verdict: "mitigated",
    reason: "Noise",
  });
  expect((await browse("kind=leak", voter)).waiting).toEqual(waiting);

  expect(await answerAll(voter, { kind: "leak" })).toHaveLength(waiting.inScope);
  expect(await answerAll(voter, { kind: "leak", scope: "all" })).toHaveLength(waiting.outOfScope);
  expect((await browse("kind=leak", voter)).waiting).toEqual({ inScope: 0, outOfScope: 0 });
});

test("the list knows whether its export would withhold results", async () => {
  await importLog(RESULTS);
  await db().project.updateMany({ data: { isPublic: true } });
  await castVote(await ownerCaller(), (await findingsOf("depot"))[2].id, { verdict: "bug" });
  const cases = {
    "": true,
    "results=all": false,
    "kind=B101": false,
    "status=expert": false,
    "not-status=settled": true,
  };
  for (const [query, withholds] of Object.entries(cases))
    expect((await browse(query)).withholdsResults, query).toBe(withholds);
  expect((await browse("kind=B101", STRANGER)).withholdsResults).toBe(true);
});
