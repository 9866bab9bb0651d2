import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { loadSample } from "@/lib/ingest/sample/load-sample";
import { castVote } from "@/lib/review/cast-vote";
import { restIssues } from "@/test/issues";
import { findingsOf, makeProject } from "@/test/site";
import { publishReport, withdrawPublication } from "./publish-report";
import { PUBLISHED_TABLES, REPRODUCE } from "./published-tables";
import { downloadTable, viewPublication } from "./view-publication";
import { viewReport } from "./view-report";

const CONFIRMED = { confirmPublic: "true" };
const tableOf = async (id, name) => (await downloadTable(id, name)).text;
const rounded = (value) =>
  JSON.parse(JSON.stringify(value), (_, cell) => (typeof cell === "number" ? Number(cell.toFixed(6)) : cell));

/** Does what the published page tells its reader to do. Returns how many crowd verdicts it compared. */
async function expectReproduced(id) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "published-"));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  for (const name of Object.keys(PUBLISHED_TABLES))
    fs.writeFileSync(path.join(cwd, name), await tableOf(id, name));
  const run = (line) =>
    execFileSync(process.execPath, [path.resolve("bin/vetboard.js"), ...line.split(" ")], {
      cwd,
      encoding: "utf8",
    });

  const { counts, bugs, buggyLoops, agreement, calibration } = (await viewPublication(id)).report;
  expect(rounded(JSON.parse(run(REPRODUCE.figures)))).toEqual(
    rounded({ counts, bugs, buggyLoops, agreement, calibration }),
  );

  const byCrowd = parse(await tableOf(id, "findings.csv"), { columns: true })
    .filter(({ status }) => ["open", "contested", "crowd"].includes(status))
    .map(({ item, verdict, confidence }) => ({ item, label: verdict, confidence }));
  expect(parse(run(REPRODUCE.verdicts), { columns: true })).toEqual(expect.arrayContaining(byCrowd));
  return byCrowd.length;
}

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
  const tables = await Promise.all(Object.keys(PUBLISHED_TABLES).map((name) => tableOf(id, name)));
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
