import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { loadSample } from "@/lib/ingest/sample/load-sample";
import { castVote } from "@/lib/review/cast-vote";
import { skipFinding } from "@/lib/review/skip-finding";
import { answerAll, answerAudit, importInOrder, modelNamed, resultsOf } from "@/test/audits";
import { COMMIT, restIssue, restIssues } from "@/test/issues";
import { expectReproduced, rounded, rowsOf, tableOf } from "@/test/publications";
import { findingsOf, makeProject, memberOf } from "@/test/site";
import { choosePredictor } from "./choose-predictor";
import { drawAudit } from "./draw-audit";
import { publishReport, withdrawPublication } from "./publish-report";
import { downloadTable, viewPublication } from "./view-publication";
import { viewReport } from "./view-report";

const CONFIRMED = { confirmPublic: "true" };

test("the consensus command gets a publication's figures from its tables", async () => {
  const owner = await ownerCaller();
  const slug = await loadSample(owner);
  const id = await publishReport(owner, slug, CONFIRMED);
  expect(await expectReproduced(id)).toBeGreaterThan(10);
  const { bugs, verdicts, calibration } = await viewReport(owner, slug);
  expect(rounded((await viewPublication(id)).report)).toMatchObject(rounded({ bugs, verdicts, calibration }));
});

test("it does so with no vote, and with votes that no recompute has seen", async () => {
  const { slug, ids, owner, member } = await makeProject({ issues: restIssues(8), isPublic: true });
  expect(await expectReproduced(await publishReport(owner, slug, {}))).toBe(0);
  for (const name of ["first", "second", "third"]) {
    const voter = await member(name);
    for (const [index, id] of ids.entries())
      await castVote(voter, id, { verdict: index % 2 ? "bug" : "mitigated" });
  }
  expect(await expectReproduced(await publishReport(owner, slug, {}))).toBe(8);
});

test("a private project's copy needs confirming, and holds no code, path, reason or name", async () => {
  const { slug, ids, owner, member } = await makeProject();
  await castVote(await member("insider"), ids[0], { verdict: "desirable", reason: "secret" });
  await castVote(owner, ids[1], { verdict: "bug", reason: "secret" });
  await expect(publishReport(owner, slug, {})).rejects.toMatchObject({ code: "invalid_input" });
  await expect(publishReport(await member("expert", "expert"), slug, CONFIRMED)).rejects.toMatchObject({
    code: "forbidden",
  });

  const id = await publishReport(owner, slug, CONFIRMED);
  const tables = await Promise.all((await viewPublication(id)).tables.map((name) => tableOf(id, name)));
  const everything = JSON.stringify([await viewPublication(id), tables]);
  expect(everything).toContain("reviewer-1,desirable");
  expect(everything).not.toMatch(/crate|shelf|secret|insider|owner/);
  expect(everything).not.toContain((await findingsOf(slug))[0].copyKey);
});

test("a copy stays as it was, until its own project's maintainer withdraws it", async () => {
  const { slug, ids, owner } = await makeProject({ isPublic: true });
  const id = await publishReport(owner, slug, {});
  const before = await viewPublication(id);
  await castVote(owner, ids[0], { verdict: "bug" });
  const other = await makeProject({ slug: "other" });
  await withdrawPublication(await other.member("keeper", "maintainer"), "other", { id });
  expect(await viewPublication(id)).toEqual(before);
  expect((await viewReport(owner, slug)).publications).toMatchObject([{ id }]);
  await expect(downloadTable(id, "constructor")).rejects.toMatchObject({ code: "not_found" });

  await withdrawPublication(owner, slug, { id });
  for (const gone of [id, "\0"])
    await expect(viewPublication(gone)).rejects.toMatchObject({ code: "not_found" });
  await expect(downloadTable(id, "votes.csv")).rejects.toMatchObject({ code: "not_found" });
});

test("its tables reproduce an audit of several rounds, with gaps, later findings and a model's predictions", async () => {
  const owner = await ownerCaller();
  await importInOrder([...resultsOf("noisy", 50), ...resultsOf("rare", 30)]);
  await answerAll(await memberOf("depot", "voter"), {});
  await skipFinding(owner, (await findingsOf("depot"))[2].id, { cannotTell: true });
  await drawAudit(owner, "depot", { size: 12, subject: "kind=noisy" });
  await answerAudit();
  await importInOrder(resultsOf("late", 20), { name: "Other" });
  await expectReproduced(await publishReport(owner, "depot", CONFIRMED));

  await answerAll(await modelNamed("oracle"), {});
  await choosePredictor(owner, "depot", { predictor: "oracle" });
  const id = await publishReport(owner, "depot", CONFIRMED);
  await expectReproduced(id);
  expect((await viewPublication(id)).report).toMatchObject({
    predictor: { isUsed: true },
    bugs: { gaps: 1, uncovered: 20 },
  });
  expect(await rowsOf(id, "suggestions.csv")).toHaveLength(100);
  expect(new Set((await rowsOf(id, "votes.csv")).map(({ reviewer }) => reviewer)).size).toBe(1);
});

test("its tables do not tell which findings experts have yet to reach", async () => {
  const owner = await ownerCaller();
  await importInOrder(resultsOf("leak", 60));
  await castVote(owner, (await findingsOf("depot"))[0].id, { verdict: "bug" });
  const id = await publishReport(owner, "depot", CONFIRMED);
  expect((await rowsOf(id, "rounds.csv")).filter(({ place }) => place)).toMatchObject([{ place: "1" }]);
  expect((await viewPublication(id)).report.bugs).toMatchObject({ available: false, count: 9 });
  await expectReproduced(id);
});

test("its tables hold only the findings that it lists", async () => {
  const issues = [...restIssues(2), restIssue(3, { finding: { path: "crates_test.go" } })];
  const { slug, ids, owner, member } = await makeProject({ issues, isPublic: true });
  for (const voter of [await member("voter"), owner])
    for (const id of ids) await castVote(voter, id, { verdict: "bug" });
  const id = await publishReport(owner, slug, { hasPlaces: "true" });
  for (const name of (await viewPublication(id)).tables)
    expect(await tableOf(id, name)).not.toContain(ids[2]);
  expect(await rowsOf(id, "votes.csv")).toHaveLength(2);
  await expectReproduced(id);
});

test("it names versions and commits, has a licence and a citation, and on request places and messages", async () => {
  const owner = await ownerCaller();
  const versionControlProvenance = [
    { repositoryUri: "https://github.com/example/depot", revisionId: COMMIT },
  ];
  for (const version of ["1.0", "1.1"])
    await importInOrder(resultsOf("leak", 2), {
      tool: { driver: { name: "Linter", version } },
      versionControlProvenance,
    });
  const about = {
    title: "100% of {leaks}",
    authors: "First Author;  Second Author;",
    licence: "CC-BY-4.0",
    hasPlaces: "true",
  };
  await expect(publishReport(owner, "depot", { ...CONFIRMED, licence: "mine" })).rejects.toMatchObject({
    code: "invalid_input",
  });
  const [plain, full] = [
    await publishReport(owner, "depot", CONFIRMED),
    await publishReport(owner, "depot", { ...CONFIRMED, ...about }),
  ];

  const { report, citation } = await viewPublication(full);
  expect(report.sources.rows).toEqual([
    { tool: "Linter", toolVersion: "1.1", repository: "example/depot", commit: COMMIT, findings: 2 },
  ]);
  expect(citation.text).toMatch(
    new RegExp(`^First Author; Second Author \\(\\d{4}\\). 100% of .*CC BY 4.0. http.*/published/${full}$`),
  );
  expect(citation.bibtex).toContain("title = {{100\\% of \\textbraceleft{}leaks\\textbraceright{}}},");
  expect(await rowsOf(full, "places.csv")).toContainEqual(
    expect.objectContaining({ commit: COMMIT, path: "leak.py", line: "2", message: "The handle leaks." }),
  );
  await expect(downloadTable(plain, "places.csv")).rejects.toMatchObject({ code: "not_found" });
  expect((await viewReport(owner, "depot")).publications).toMatchObject([
    { id: full, title: about.title, hasPlaces: true },
    { id: plain, findings: 2, audited: 0, hasPlaces: false },
  ]);
  const maintainedBy = async (caller) => (await viewPublication(full, caller)).maintained;
  expect([
    await maintainedBy(owner),
    await maintainedBy(await memberOf("depot", "expert", "expert")),
  ]).toEqual(["depot", null]);
});
