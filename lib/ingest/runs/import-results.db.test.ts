import { afterEach, expect, test, vi } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { inMemory } from "@/lib/formats/kept";
import { castVote } from "@/lib/review/cast-vote";
import { browseFindings, getFinding } from "@/lib/review/list-findings";
import { nextFinding } from "@/lib/review/next-finding";
import { readFile } from "@/lib/review/source/read-file";
import { showContext } from "@/lib/review/source/show-context";
import { viewFinding } from "@/lib/review/view-finding";
import { importRun, resultAt } from "@/test/runs";
import { findingsOf } from "@/test/site";
import { filesDefining } from "@/test/source";
import { loadEarlier } from "./load-traits";
import { inShards, MOST_AT_ONCE } from "./shards";

afterEach(() => {
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
});

async function votedResult(result = resultAt(10), fields = {}) {
  await importRun([result], fields);
  const [{ id }] = await findingsOf("depot");
  const owner = await ownerCaller();
  await castVote(owner, id, { verdict: "bug" });
  return { id, owner };
}

test("the same run again changes nothing, and identical results stay apart", async () => {
  const results = [resultAt(10), resultAt(10), resultAt(30)];
  expect(await importRun(results)).toMatchObject({ created: 3 });
  expect(await importRun(results)).toEqual({ created: 0, updated: 0, unchanged: 3, skipped: 0, failed: [] });
});

test("a result that moved keeps its finding and votes", async () => {
  const { id, owner } = await votedResult();
  expect(await importRun([resultAt(400)], { commit: "ab".repeat(20) })).toMatchObject({
    created: 0,
    updated: 1,
  });
  expect(await getFinding(owner, id)).toMatchObject({
    startLine: 400,
    revision: 1,
    votes: [{ verdict: "bug" }],
  });
});

test("an edited result keeps its finding, and its votes wait to be confirmed", async () => {
  const { id, owner } = await votedResult(resultAt(10, { fingerprint: "Stock/crate" }));
  await importRun([resultAt(400, { shelf: "rack", fingerprint: "Stock/crate" })]);
  expect(await getFinding(owner, id)).toMatchObject({
    revision: 2,
    votes: [],
    consensus: { status: "unreviewed" },
  });
  await castVote(owner, id, { verdict: "bug" });
  expect((await getFinding(owner, id)).votes).toHaveLength(1);
});

test("a result that is gone leaves the queue and the scope, and comes back", async () => {
  await importRun([resultAt(10)]);
  const [{ id }] = await findingsOf("depot");
  const owner = await ownerCaller();
  expect(await importRun([])).toMatchObject({ noLongerReported: 1 });
  expect(await nextFinding(owner, "depot", {})).toBeNull();
  expect((await browseFindings(owner, "depot", { inScope: "true" })).total).toBe(0);
  expect((await browseFindings(owner, "depot", { reported: "false" })).items).toMatchObject([
    { id, isReported: false },
  ]);
  expect(await importRun([resultAt(10)])).toMatchObject({ created: 0, updated: 1 });
  expect(await nextFinding(owner, "depot", {})).toMatchObject({ id });
});

test.each([
  ["another tool", { tool: "Other" }],
  ["another repository", { repository: "example/other" }],
  ["another category", { category: "tests" }],
  ["a run that did not look at the file", { covers: () => false }],
])("%s closes nothing", async (_, fields) => {
  await importRun([resultAt(10)]);
  expect(await importRun([], fields)).not.toHaveProperty("noLongerReported");
});

test("with no repository, runs on different files are different code bases", async () => {
  const unnamed = { repository: null, commit: null };
  await importRun([resultAt(10), resultAt(50, { shelf: "rack" })], unnamed);
  const other = resultAt(70, { path: "other.go", shelf: "bin" });
  expect(await importRun([other], unnamed)).toMatchObject({ created: 1 });
  expect(await importRun([], unnamed)).not.toHaveProperty("noLongerReported");
  expect(await importRun([resultAt(12)], unnamed)).toMatchObject({ updated: 1, noLongerReported: 1 });
  expect(await importRun([resultAt(12)])).toMatchObject({ created: 0, updated: 1 });
  expect((await findingsOf("depot")).map((finding) => finding.isReported)).toEqual([true, false, true]);
});

test("a result past a limit fails alone, and closes nothing", async () => {
  await importRun([resultAt(10)]);
  const summary = await importRun([
    resultAt(10, { snippet: "x".repeat(2 ** 20) }),
    resultAt(9, { path: "b\0.go", shelf: "rack" }),
  ]);
  expect(summary).toMatchObject({ created: 1, failed: [{ item: "stock/crates.go:11" }] });
  expect(summary).not.toHaveProperty("noLongerReported");
});

const CRATES = `package stock\r\n\r\nfunc Stock() {\r\n${resultAt(4).snippet}}\r\n`;
const files = (body = "return c") =>
  new Map([
    ["stock/crates.go", CRATES],
    ["stock/keep.go", `package stock\n\nfunc keep(c *Crate) *Crate { ${body} }\n`],
  ]);

test.each([{}, { repository: null, commit: null }])(
  "context and callees open without GitHub (%j)",
  async (place) => {
    const fetch = vi.fn();
    vi.stubGlobal("fetch", fetch);
    vi.stubEnv("GITHUB_TOKEN", "token");
    const { id, owner } = await votedResult(resultAt(4), { ...place, files: files() });
    expect((await showContext(owner, id, { extent: "function", line: 4 })).lines[0]).toBe("func Stock() {");
    expect(await filesDefining(owner, id, "stock/crates.go", "keep")).toEqual(["stock/keep.go"]);
    expect(await filesDefining(owner, id, "stock/crates.go", "absent")).toEqual([]);
    expect(fetch).not.toHaveBeenCalled();
  },
);

test("a changed working tree replaces the stored source, at the same commit", async () => {
  const { id, owner } = await votedResult(resultAt(4), { files: files() });
  await importRun([resultAt(4, { isUncommitted: true })], { files: files("return nil") });
  expect(await readFile(owner, id, { path: "stock/keep.go" })).toContain("return nil");
  expect(await viewFinding(owner, id)).toMatchObject({ codeUrl: null, own: { isStale: false } });
  expect(await db().sourceFile.count()).toBe(2);
});

test("the shards of a huge run hold the same files as those of its findings", async () => {
  const paths = ["a.go", "x/a.go", "x/é.go", "b.go", "c/d.go", "e.go", null];
  const results = paths.map((path) => resultAt(10, { path }));
  await importRun(results);
  const findings = await findingsOf("depot");
  const shards = await inShards({ results }, 3 * MOST_AT_ONCE, inMemory);
  const pathsIn = async (shard) => (await loadEarlier(findings[0], shard, null)).map(({ path }) => path);
  expect(shards.flatMap(([, run]) => [...run.results])).toHaveLength(paths.length);
  for (const [shard, run] of shards)
    expect(await pathsIn(shard)).toEqual([...run.results].map(({ path }) => path));
});
