import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db, transaction } from "@/lib/db/engine/client";
import { withLease } from "@/lib/db/engine/leases";
import { mergeReviewers } from "@/lib/db/people/merge";
import { insertProject } from "@/lib/db/projects/projects";
import { forgetOldImports } from "@/lib/db/runs/imports";
import { textDigest } from "@/lib/finding/supplied-source";
import { beginUpload, forgetLapsedUploads, uploadTexts } from "@/lib/ingest/source/upload-source";
import { fileOf, jsonLines, restIssue, restIssues } from "@/test/issues";
import { importLog } from "@/test/runs";
import { at, sarifLog, sarifResult } from "@/test/sarif";
import { makeProject } from "@/test/site";
import { importUpload, startUpload } from "./import-upload";
import { stopUploads } from "./run-upload";
import { viewLatestUpload, viewUpload } from "./view-upload";

const resultAt = (...place) => sarifResult({ locations: [at(...place)] });
const logOn = (name, run) => JSON.stringify(sarifLog([resultAt(name, 1)], run));
const storedTexts = async () => (await db().sourceText.findMany()).map(({ text }) => text).sort();

const start = (caller, contents, key, query = {}) =>
  startUpload(
    caller,
    "depot",
    query,
    async (take) => {
      for (const content of contents) await take(fileOf(content));
    },
    key,
  );

async function ending(caller, { id }) {
  const view = () => viewUpload(caller, "depot", id);
  await expect.poll(async () => (await view()).state, { timeout: 30_000 }).not.toBe("running");
  return view();
}

test("files sent together are one run, and a retry is no second import", async () => {
  const { owner } = await makeProject();
  const logs = [logOn("a.py"), logOn("b.py")];
  const [first, twin] = await Promise.all([start(owner, logs, "key"), start(owner, logs, "key")]);
  const ended = await ending(owner, first);
  expect(ended).toMatchObject({ id: twin.id, state: "done", error: null, summary: { created: 2 } });
  expect(ended.summary).not.toHaveProperty("noLongerReported");
  expect(await start(owner, logs, "key")).toEqual(ended);

  // Other files under a key that was used are not lost.
  const other = await ending(owner, await start(owner, [...logs, logOn("c.py")], "key"));
  expect(other.summary).toMatchObject({ created: 1, unchanged: 2 });
  expect(await viewLatestUpload(owner, "depot")).toEqual(other);

  await db().import.update({ where: { id: first.id }, data: { createdAt: new Date(0) } });
  await forgetOldImports();
  await expect(viewUpload(owner, "depot", first.id)).rejects.toThrow("no such upload");
  await expect(viewUpload(owner, "elsewhere", other.id)).rejects.toThrow("no such upload");
  expect(await db().import.count()).toBe(1);
});

test("a big import leaves no file behind, reads as cut short if it is stopped, and is completed by a retry", async () => {
  const { owner } = await makeProject();
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "vetboard-spool-"));
  vi.stubEnv("TMPDIR", folder);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    fs.rmSync(folder, { recursive: true });
  });
  const issues = [jsonLines(restIssues(300))];
  // Another upload has the project's turn, so this one cannot end first.
  const { id } = await withLease("uploads:depot", async () => {
    const status = await start(owner, issues, "key");
    expect([status.state, fs.readdirSync(folder)]).toEqual(["running", []]);
    await stopUploads();
    return status;
  });
  expect(await viewUpload(owner, "depot", id)).toMatchObject({
    state: "cut_short",
    error: { message: expect.stringContaining("cut short") },
  });
  const again = await ending(owner, await start(owner, issues, "key"));
  expect(again).toMatchObject({ id, state: "done", summary: { created: 297, unchanged: 3 } });
});

test("an upload follows its sender into a merged account", async () => {
  const { member } = await makeProject();
  const [kept, merged] = [await member("kept"), await member("merged", "maintainer")];
  await ending(merged, await start(merged, [logOn("a.py")]));
  await transaction(() => mergeReviewers(kept.reviewer, merged.reviewer));
  expect(await db().import.findMany()).toMatchObject([{ senderId: kept.reviewer.id }]);
});

test("what would be refused is refused before it has all been sent", async () => {
  const { owner, member } = await makeProject({ isPublic: true });
  const incoming = vi.fn();
  const refusalOf = (caller, query) =>
    startUpload(caller, "depot", query, incoming).catch(({ code }) => code);
  expect(await refusalOf(await member("voter"), { public: "true" })).toBe("forbidden");
  expect(await refusalOf(owner, {})).toBe("conflict");
  expect(await refusalOf(owner, { public: "true", branch: "two words" })).toBe("invalid_input");
  expect(incoming).not.toHaveBeenCalled();

  async function* opening(text) {
    yield Buffer.from(text);
    throw new Error("The rest was waited for.");
  }
  const send = (text, size) =>
    importUpload(owner, "depot", { public: "true" }, { size, chunks: opening(text) });
  const { failed } = await send(JSON.stringify(sarifLog([sarifResult()]), null, 1), 2 ** 29);
  expect(failed).toEqual([{ item: "upload", reason: expect.stringContaining("limit of 256 MiB") }]);
  await expect(send(jsonLines(restIssues(9)), 2 ** 33)).rejects.toThrow("limit of 4,096 MiB");
});

test("source is sent only where it is lacking, is checked, outlasts another import, and is forgotten when abandoned", async () => {
  const { slug, member } = await makeProject();
  const maintainer = await member("maintainer", "maintainer");
  await importLog([resultAt("a.py", 1)], { files: { "a.py": "known" } });
  const begin = (...texts) =>
    beginUpload(maintainer, slug, {}, async () => ({
      files: texts.map((text) => ({ path: `${text}.py`, digest: textDigest(text), size: text.length })),
    }));
  const send = (text, digest = textDigest(text)) =>
    uploadTexts(maintainer, slug, async () => ({ texts: [{ digest, text }] }));
  const finish = ({ source }) =>
    importUpload(maintainer, slug, { source }, fileOf(logOn("fresh.py", { name: "Other" })));

  const upload = await begin("known", "fresh");
  expect(upload.lacking).toEqual([textDigest("fresh")]);
  await expect(send("forged", textDigest("fresh"))).rejects.toThrow("has another digest");
  await expect(finish(upload)).rejects.toThrow("not sent whole");
  await send("fresh");
  await importLog([resultAt("a.py", 1)], { files: { "a.py": "edited" } });
  expect(await finish(upload)).toMatchObject({ created: 1, source: { files: 2 } });

  const abandoned = await begin("abandoned");
  await send("abandoned");
  await db().sourceText.updateMany({ data: { heldUntil: new Date(0) } });
  await forgetLapsedUploads();
  expect(await storedTexts()).toEqual(["edited", "fresh", "known"]);
  await expect(finish(abandoned)).rejects.toThrow("has lapsed");
  await expect(send("x".repeat(2 ** 22 + 1))).rejects.toThrow("limit of 4 MiB");
});

test("files with nothing in them make no project, but a run with no results does", async () => {
  const owner = await ownerCaller();
  const talk = jsonLines([restIssue(1, { title: "A question", body: "How does this work?" })]);
  for (const content of ["", "[]", talk, JSON.stringify({ version: "2.1.0", runs: [] })]) {
    const { notes } = await importUpload(owner, "depot", {}, fileOf(content));
    expect([notes.at(-1), await db().project.count()]).toEqual([expect.stringContaining("was not made"), 0]);
  }
  await ending(owner, await start(owner, [JSON.stringify(sarifLog([])), "<!doctype html>"]));
  expect([await db().project.count(), await db().run.count()]).toEqual([1, 1]);
});

test("the sample takes no upload", async () => {
  await insertProject({ slug: "depot", isSample: true });
  await expect(start(await ownerCaller(), [logOn("a.py")])).rejects.toThrow("is the sample");
});
