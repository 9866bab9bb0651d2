import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { afterEach, expect, test, vi } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { migrate, shippedMigrations } from "@/lib/db/engine/migrate";
import { withBareDatabase } from "@/lib/db/engine/open";
import { findProject } from "@/lib/db/projects/projects";
import { textDigest } from "@/lib/finding/supplied-source";
import { loadSample } from "@/lib/ingest/sample/load-sample";
import { exportFindings } from "@/lib/report/export-findings";
import { viewReport } from "@/lib/report/view-report";
import { castVote } from "@/lib/review/cast-vote";
import { postComment } from "@/lib/review/threads/write-comment";
import { loopOf, restIssue, restIssues } from "@/test/issues";
import { expectReproduced } from "@/test/publications";
import {
  embeddedSite,
  linesOf,
  moveInto,
  moveIntoUnusedSite,
  moveTo,
  newSite,
  onThatSite,
  scratchFolder,
} from "@/test/scratch-sites";
import { importInto, makeProject } from "@/test/site";
import { restoreBackup } from "./restore-backup";
import { writeBackup } from "./write-backup";

afterEach(vi.unstubAllEnvs);

const newFile = () => path.join(scratchFolder(), "site.backup");

async function backUp(file = newFile()) {
  await writeBackup(file);
  return file;
}

test("a backup goes to embedded Postgres and back with every row the same, and the site goes on", {
  timeout: 240_000,
}, async () => {
  const { ids, member, owner } = await makeProject();
  await loadSample(owner);
  const voter = await member("voter");
  await castVote(voter, ids[0], {
    verdict: "bug",
    reason: 'Line\nbreak\u2028, "quotes", \\ and 🐛',
  });
  await postComment(voter, ids[0], { body: "Is it kept, @owner?" });
  let file = await backUp();
  const original = linesOf(file).sort();
  expect(original.join()).toContain("Is it kept, @owner?");

  for (const move of [() => moveInto(embeddedSite()), moveIntoUnusedSite]) {
    await move();
    await restoreBackup(file);
    file = await onThatSite(backUp);
    expect(linesOf(file).sort()).toEqual(original);
  }
  await onThatSite(async () => {
    const added = await makeProject({ slug: "added" });
    expect(await castVote(await added.member("later"), added.ids[0], { verdict: "bug" })).toMatchObject({
      verdict: "bug",
    });
  });
});

test("a backup made while votes arrive is of one moment", async () => {
  const { ids, member } = await makeProject({ issues: restIssues(40) });
  const voter = await member("voter");
  let backingUp = null;
  for (const [index, id] of ids.entries()) {
    if (index === 10) backingUp = backUp();
    await castVote(voter, id, { verdict: "bug" });
  }
  const lines = linesOf(await backingUp);
  const counts = ['"voteCount":1', '"firstWasBlind"', '"wasRevealed"'].map(
    (mark) => lines.filter((line) => line.includes(mark)).length,
  );
  expect(counts[0]).toBeGreaterThanOrEqual(10);
  expect(counts).toEqual([counts[0], counts[0], counts[0]]);
});

test("a database that is in use is refused", async () => {
  await makeProject();
  await expect(restoreBackup(await backUp())).rejects.toThrow(
    "The database is not empty: it has projects or accounts.",
  );
});

test("a damaged or newer file is refused by its cause, and leaves nothing behind", async () => {
  await makeProject();
  const whole = await backUp();
  const [bytes, lines] = [fs.readFileSync(whole), linesOf(whole)];
  const zipped = (changed) => zlib.gzipSync(changed.join("\n"));
  const dataDir = path.join(scratchFolder(), "unmade");
  moveTo({ DATABASE_URL: "", VETBOARD_DATA_DIR: dataDir });
  const files = [
    [bytes.subarray(0, -20), /is damaged/],
    [Buffer.from(bytes).fill(0, 300, 310), /is damaged/],
    ["", /is damaged/],
    ["SELECT 1", /is not a Vetboard backup/],
    [zipped(lines.slice(0, -1)), /cut short/],
    [zipped(lines.filter((line) => !line.includes('"origin":"issue"'))), /rows are missing/],
    [
      zipped([lines[0].replace("]}]", ',{"name":"2999_later","checksum":""}]}]'), ...lines.slice(1)]),
      /from a newer Vetboard/,
    ],
  ];
  for (const [content, cause] of files) {
    const file = newFile();
    fs.writeFileSync(file, content);
    await expect(restoreBackup(file)).rejects.toThrow(cause);
  }
  expect(fs.existsSync(dataDir)).toBe(false);
});

test("a backup is loaded into its own schema and then migrated, or else not at all", async () => {
  await makeProject();
  const file = await backUp();
  const withLater = (sql) => [...shippedMigrations(), { name: "2999_later", sql, checksum: "" }];
  await moveInto(await newSite());
  await expect(restoreBackup(file, withLater("SELECT 1/0"))).rejects.toThrow(/zero/);
  const upgraded = withLater('ALTER TABLE "Project" RENAME slug TO name');
  // As when the newer program was started once before the restore.
  await withBareDatabase((client, schema) => migrate(client, schema, upgraded));
  await restoreBackup(file, upgraded);
  await withBareDatabase(async (client) => {
    expect((await client.query('SELECT name FROM "Project"')).rows).toEqual([{ name: "depot" }]);
  });
});

test("an upgrade works out which revision changed a finding's code, and ends a voter's “cannot tell”", async () => {
  const { slug, ids, member } = await makeProject();
  const voter = await member("voter");
  for (const id of ids) await castVote(voter, id, { verdict: "bug" });
  await importInto(slug, [restIssue(1, { finding: { code: loopOf(77) } })]);
  await importInto(
    slug,
    [1, 2].map((n) => restIssue(n, { finding: { code: loopOf(n === 1 ? 77 : n), message: "New." } })),
  );
  await db().visit.createMany({
    data: ids.map((findingId) => ({ findingId, reviewerId: voter.reviewer.id, cannotTell: true })),
  });

  // Loaded into the earlier schema, the rows lose the later columns.
  const [header, ...rows] = linesOf(await backUp());
  const [format, facts] = JSON.parse(header);
  const migrations = facts.migrations.filter(({ name }) => name < "20261226200000");
  const file = newFile();
  fs.writeFileSync(
    file,
    zlib.gzipSync([JSON.stringify([format, { ...facts, migrations }]), ...rows].join("\n")),
  );
  await moveIntoUnusedSite();
  await restoreBackup(file);
  expect(
    await onThatSite(() => db().finding.findMany({ include: { visits: true }, orderBy: { number: "asc" } })),
  ).toMatchObject([
    { revision: 3, codeRevision: 2, visits: [{ cannotTell: true }] },
    { revision: 2, codeRevision: 1, visits: [{ cannotTell: false }] },
    { revision: 1, codeRevision: 1, visits: [{ cannotTell: false }] },
  ]);
});

const FIXTURES = "test/backups";

const isProject = (row) => row.slug && "isPublic" in row;

/** A backup has each file's text either in the file's row or under its digest. */
async function expectSourceOf(rows) {
  const textOf = (file) => file.text ?? rows.find((row) => row.digest === file.digest && "text" in row).text;
  const files = rows.filter((row) => row.path && !row.admission && !row.path.endsWith("/"));
  const stored = await db().sourceFile.findMany({ include: { content: true } });
  for (const file of files) {
    const { commit, path, isNamed = true } = file;
    const content = { text: textOf(file), digest: textDigest(textOf(file)) };
    expect(stored.find((row) => row.commit === commit && row.path === path)).toMatchObject({
      isNamed,
      content,
    });
  }
  const checkouts = new Set(rows.flatMap((row) => row.localSource ?? []));
  const indexVersions = (await db().localSource.findMany()).map((row) => [row.digest, row.indexVersion]);
  expect(indexVersions.sort()).toEqual([...checkouts].sort().map((digest) => [digest, null]));
  for (const { slug, hasGoPathsOnly = true, sharesAllSource = false } of rows.filter(isProject))
    expect(await findProject({ slug })).toMatchObject({ hasGoPathsOnly, sharesAllSource });
}

test.each(fs.readdirSync(FIXTURES))("the backup %s opens whole", async (name) => {
  const file = path.join(FIXTURES, name);
  const rows = linesOf(file).map((line) => JSON.parse(line));
  await moveIntoUnusedSite();
  await restoreBackup(file);
  await onThatSite(async () => {
    const owner = await ownerCaller();
    const exported = [];
    for (const { slug } of rows.filter(isProject)) {
      expect(await viewReport(owner, slug)).toBeTruthy();
      for await (const page of (await exportFindings(owner, slug, { results: "all", branch: "*" })).text)
        exported.push(...page.split("\n").filter(Boolean));
    }
    const findings = rows.filter((row) => row.admission === "accepted");
    const described = (id, snippet, status, votes) => JSON.stringify([id, snippet, status, votes]);
    expect(
      exported
        .map(JSON.parse)
        .map((f) => described(f.id, f.snippet, f.consensus.status, f.votes.length))
        .sort(),
    ).toEqual(findings.map((f) => described(f.id, f.snippet, f.status, f.voteCount)).sort());
    const ruleOf = ({ id }) => exported.map(JSON.parse).find((record) => record.id === id).standingRule.id;
    for (const row of findings.filter((row) => row.standingRuleId))
      expect(ruleOf(row)).toBe(row.standingRuleId);
    expect(await db().comment.count()).toBe(rows.filter((row) => row.authorId).length);
    await expectSourceOf(rows);
    for (const { id } of rows.filter((row) => row.report)) await expectReproduced(id);
  });
});
