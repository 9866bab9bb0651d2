import { describe, expect, test } from "vitest";
import { FACETS, SORTS } from "@/lib/finding/filters";
import { loopOf, restIssue, restIssues } from "@/test/issues";
import { importRun, resultAt } from "@/test/runs";
import { importInto, makeProject, STRANGER } from "@/test/site";
import { castVote } from "./cast-vote";
import { browseFindings, getFinding, listFindings } from "./list-findings";
import { revealFinding } from "./reveal-finding";
import { viewFinding } from "./view-finding";

const browse = (caller, query = {}) => browseFindings(caller, "depot", query);
const lines = async (caller, query) => (await browse(caller, query)).items.map((item) => item.startLine);

/** Each finding is known by its first line. */
async function variedProject() {
  const made = await makeProject({
    issues: [
      restIssue(1, { labels: ["tiny"], finding: { startLine: 1, path: "a_test.go" } }),
      restIssue(2, { finding: { startLine: 2, path: "x/vendor/100%.go", message: "" } }),
      restIssue(3, { finding: { startLine: 3, repository: "example/Other", code: loopOf(1) } }),
    ],
  });
  await importRun([
    resultAt(4, { level: "note", securitySeverity: 9.5, cwes: ["CWE-89", "CWE-20"] }),
    resultAt(5, { level: "error", isSuppressed: true, shelf: "rack" }),
    resultAt(6, { level: "error", shelf: "bin" }),
  ]);
  await castVote(made.owner, made.ids[2], { verdict: "bug" });
  return made;
}

test("each filter finds its findings", async () => {
  const { owner, ids } = await variedProject();
  const cases = [
    [{ q: "SHELF2" }, [2]],
    [{ q: "%" }, [2]],
    [{ q: "is kept at line 5" }, [4]],
    [{ q: "#3" }, [3]],
    [{ kind: "none" }, [2]],
    [{ repository: "example/other" }, [3]],
    [{ label: "tiny" }, [1]],
    [{ test: "true" }, [1]],
    [{ vendored: "true" }, [2]],
    [{ inScope: "false" }, [1, 2]],
    [{ votedByMe: "true" }, [3]],
    [{ status: "settled", verdict: "bug" }, [3]],
    [{ copiesOf: ids[0] }, [1, 3]],
    [{ tool: "scanner", suppressed: "false" }, [4, 6]],
    [{ level: "error" }, [5, 6]],
    [{ severity: "critical" }, [4]],
    [{ cwe: "089" }, [4]],
    [{ sort: "severity" }, [4, 6, 1, 2, 3, 5]],
    [{ sort: "newest" }, [6, 5, 4, 3, 2, 1]],
  ];
  for (const [query, expected] of cases)
    expect(await lines(owner, query), JSON.stringify(query)).toEqual(expected);
});

test("each count is what choosing that value would show", async () => {
  const { owner } = await variedProject();
  for (const filters of [{}, { test: "false", q: "crate", level: "error" }]) {
    const { counts } = await browse(owner, filters);
    expect(counts.level).toHaveLength(2);
    for (const facet of FACETS) {
      for (const { value, count } of counts[facet]) {
        const { items, total } = await browse(owner, { ...filters, [facet]: value });
        expect([facet, value, items.length, total]).toEqual([facet, value, count, count]);
      }
    }
  }
});

test("in every order, the pages hold each finding once", async () => {
  const { owner } = await variedProject();
  for (const sort of SORTS) {
    const paged = [];
    let cursor: string | undefined;
    do {
      const page = await listFindings(owner, "depot", { sort, cursor, limit: 2 });
      paged.push(...page.items.map((item) => item.startLine));
      cursor = page.nextCursor;
    } while (cursor);
    expect(paged).toEqual(await lines(owner, { sort }));
  }
});

test("a cursor keeps its place when findings arrive before it", async () => {
  const { owner } = await makeProject({ issues: restIssues(6).slice(2) });
  const { nextCursor: cursor } = await browse(owner, { limit: 2 });
  await importInto("depot", restIssues(2));
  expect((await browse(owner, { cursor })).items.map((item) => item.number)).toEqual([5, 6]);
});

test("the API gives 50 findings at once and the page 25, unless asked for another number", async () => {
  const { owner } = await makeProject({ issues: restIssues(51) });
  const pages = [listFindings(owner, "depot", {}), browse(owner), browse(owner, { limit: "51" })];
  expect((await Promise.all(pages)).map(({ items }) => items.length)).toEqual([50, 25, 51]);
});

test("a bad query is refused by the name of its field", async () => {
  const { owner } = await makeProject();
  for (const query of [{ cursor: "x" }, { status: "done" }, { limit: 0 }, { q: "\0" }, { level: "fatal" }]) {
    await expect(browse(owner, query)).rejects.toThrow(new RegExp(`^${Object.keys(query)}: `));
  }
});

describe("blindness", () => {
  async function settledProject() {
    const issues = [
      restIssue(1),
      restIssue(2, { labels: ["experts: :-1:"], state: "closed", reactions: { "-1": 1 } }),
    ];
    const made = await makeProject({ issues, isPublic: true });
    await castVote(made.owner, made.ids[1], { verdict: "bug" });
    await getFinding(made.owner, made.ids[1]);
    return { ...made, id: made.ids[1], voter: await made.member("voter") };
  }
  const TELLING = [{ status: "expert" }, { verdict: "bug" }, { label: "experts: :-1:" }, { reading: "bug" }];

  test("no field, filter, count or order tells a reviewer how a finding stands", async () => {
    const { id, voter } = await settledProject();
    expect(await getFinding(voter, id)).toMatchObject({
      votes: null,
      consensus: null,
      reading: null,
      reactionCounts: null,
      issueState: null,
      labels: [],
    });
    expect(await viewFinding(voter, id)).toMatchObject({ consensus: null, results: null });
    for (const query of [...TELLING, { status: "unreviewed" }, { audit: "true" }])
      expect((await browse(voter, query)).total).toBe(0);
    const { items, counts } = await browse(voter, { sort: "most-votes" });
    expect(items).toMatchObject([
      { number: 1, consensus: null },
      { number: 2, consensus: null },
    ]);
    expect(counts).toMatchObject({ status: [], verdict: [], label: [] });
  });

  test.each([revealFinding, (voter, id) => castVote(voter, id, { verdict: "mitigated" })])(
    "asking or voting shows that one finding (%#)",
    async (act) => {
      const { id, ids, voter } = await settledProject();
      await act(voter, id);
      for (const query of TELLING) expect((await browse(voter, query)).items).toMatchObject([{ id }]);
      expect(await getFinding(voter, ids[0])).toMatchObject({ consensus: null });
    },
  );

  test("a stranger sees settled verdicts only, and nothing of a private project", async () => {
    const { id, ids, voter } = await settledProject();
    await castVote(voter, ids[0], { verdict: "bug" });
    expect((await browse(STRANGER)).items).toMatchObject([
      { consensus: null },
      { consensus: { verdict: "bug" } },
    ]);
    expect(await getFinding(STRANGER, id)).toMatchObject({ votes: null, reading: null });
    await makeProject({ slug: "closed" });
    await expect(browseFindings(voter, "closed", {})).rejects.toMatchObject({ code: "not_found" });
  });
});
