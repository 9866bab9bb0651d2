import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { castVote } from "@/lib/review/cast-vote";
import { ruleOnFinding } from "@/lib/review/rule-on-finding";
import { fileOf } from "@/test/issues";
import { analyze, importLog, importWith, script, shellResults, standings, voteOn } from "@/test/runs";
import { at, sarifLog, sarifResult } from "@/test/sarif";
import { findingsOf } from "@/test/site";

const [FIRST, SECOND] = ["a".repeat(40), "b".repeat(40)];

test("a deleted function is fixed, and its look-alike takes none of its votes", async () => {
  await analyze({ "ops.py": script("uptime", "ping") }, { commit: FIRST });
  await voteOn({ uptime: "mitigated", ping: "bug" });
  const summary = await analyze({ "ops.py": script("ping", "trace") }, { commit: SECOND });
  expect(summary).toMatchObject({ created: 1, updated: 1, noLongerReported: 1, fixed: 1 });
  expect(await standings()).toEqual(["uptime fixed mitigated", "ping bug", "trace"]);
  expect((await findingsOf("depot"))[0]).toMatchObject({ firstCommit: FIRST, fixedCommit: SECOND });

  await analyze({ "ops.py": script("ping", "trace", "uptime") });
  expect(await standings()).toEqual(["uptime mitigated", "ping bug", "trace"]);
  const news = await db().occurrence.findMany({ where: { isNew: true }, orderBy: { runId: "asc" } });
  expect(news.map(({ change }) => change)).toEqual(["new", "new", "new", "returned"]);
});

test.each([
  ["its file is renamed", { "net.py": script("ping", "trace"), "b.py": "", "c.py": "" }],
  [
    "its file is renamed and edited",
    { "lib/net.py": script("dig", "ping", "trace"), "b.py": "", "c.py": "" },
  ],
  ["it moves to another file", { "ops.py": script("trace"), "b.py": script("ping"), "c.py": "" }],
])("a verdict follows its function when %s", async (_, files) => {
  await analyze({ "ops.py": script("ping", "trace"), "b.py": "", "c.py": "" });
  await voteOn({ ping: "bug", trace: "mitigated" });
  await analyze(files);
  expect((await standings()).slice(0, 2)).toEqual(["ping bug", "trace mitigated"]);
});

const longFunction = (name, input) =>
  `def ${name}():\n    name = ${input}\n${[..."abcdefg"].map((step) => `    ${step}(name)\n`).join("")}    run(name)\n`;

test.each([
  ["moves to another file", "b.py", longFunction("backup", '"nightly"'), "mitigated"],
  ["gives way to a look-alike", "ops.py", longFunction("restore", "request.name"), null],
  ["has a look-alike in another file", "b.py", longFunction("restore", "request.name"), null],
])("a function that starts above its snippet %s", async (_, path, text, verdict) => {
  await analyze({ "ops.py": longFunction("backup", '"nightly"'), "b.py": "" });
  await castVote(await ownerCaller(), (await findingsOf("depot"))[0].id, { verdict: "mitigated" });
  await analyze({ "ops.py": "", "b.py": "", [path]: text });
  expect(await findingsOf("depot")).toMatchObject([{ path, verdict }]);
});

test("votes and a ruling wait while the line is edited, and hold again when it returns", async () => {
  const edited = (text) => ({ "ops.py": script("ping").replace("run(command)", text) });
  const state = async () => {
    const [{ ruling, voteCount }, ...others] = await findingsOf("depot");
    return [ruling, voteCount, others.length];
  };
  await analyze(edited("run(command)"));
  const [[{ id }], owner] = [await findingsOf("depot"), await ownerCaller()];
  await castVote(owner, id, { verdict: "bug" });
  await ruleOnFinding(owner, id, { verdict: "bug", reason: "The host is the user's." });

  await analyze(edited("run(command, True)"));
  expect(await state()).toEqual([null, 0, 0]);
  await analyze(edited("run(command)"));
  expect(await state()).toEqual(["bug", 1, 0]);
  expect(await castVote(owner, id, { verdict: "bug", revision: 1 })).toMatchObject({ isStale: false });

  await analyze(edited("run(command, True)"));
  await castVote(owner, id, { verdict: "mitigated" });
  await analyze(edited("run(command)"));
  expect(await state()).toEqual(["bug", 0, 0]);
});

test("a run that leaves out code that is still there fixes nothing, and warns", async () => {
  const files = { "ops.py": script("ping", "trace", "dig") };
  await analyze(files);
  const summary = await importLog(shellResults(files).slice(2), { files });
  expect(summary.notes).toEqual([expect.stringContaining("--partial")]);
  expect(await standings()).toEqual(["ping dropped", "trace dropped", "dig"]);
});

test.each([
  ["a deleted file is fixed", { "b.py": "", "c.py": "" }, "ping fixed"],
  ["the wrong folder shows nothing", { "other.py": "" }, "ping dropped"],
])("after a clean run, %s", async (_, files, standing) => {
  await analyze({ "ops.py": script("ping"), "b.py": "", "c.py": "" });
  await importLog([], { files });
  expect(await standings()).toEqual([standing]);
});

test.each([
  ["is partial", { isPartial: true }],
  ["had an error", { run: { invocations: [{ toolExecutionNotifications: [{ level: "error" }] }] } }],
])("a run that %s closes nothing", async (_, options) => {
  await analyze({ "ops.py": script("ping") });
  await analyze({ "ops.py": "" }, options);
  expect(await standings()).toEqual(["ping"]);
});

test("logs that come together close nothing if one of them cannot be read", async () => {
  const [ops, net] = ["ops.py", "net.py"].map((path) =>
    JSON.stringify(sarifLog(shellResults({ [path]: script("ping") }))),
  );
  const together = (...logs) => importWith(logs.map((log) => ({ ...fileOf(log), name: "part.sarif" })));
  expect(await together(ops, net)).toMatchObject({ created: 2 });
  const summary = await together(ops, net.slice(0, -9));
  expect(summary).toMatchObject({
    unchanged: 1,
    notes: expect.arrayContaining([expect.stringContaining("stay open")]),
  });
  expect(await together(ops)).toMatchObject({ noLongerReported: 1 });
});

test("absolute paths with and without source are the same findings, which keep their code", async () => {
  const files = { "src/ops.py": script("ping", "trace"), "src/net.py": script("dig") };
  const under = (root, shown = files) =>
    shellResults(Object.fromEntries(Object.entries(shown).map(([path, text]) => [root + path, text])));
  await importLog(under("/ci/1/"), { files });
  await voteOn({ ping: "bug" });
  const stored = await findingsOf("depot");
  expect(await importLog(under("/ci/2/"))).toMatchObject({ unchanged: 3 });
  expect(await findingsOf("depot")).toEqual(stored);

  const later = { ...files, "src/ops.py": `\n${script("ping", "trace", "whois")}` };
  for (const options of [{}, {}, { files: later }]) {
    await importLog(under("/ci/3/", later), options);
    expect((await standings()).slice(0, 3)).toEqual(["ping bug", "trace", "dig"]);
    expect((await findingsOf("depot")).map(({ path }) => path)).toEqual([
      ...stored.map(({ path }) => path),
      "src/ops.py",
    ]);
  }
});

test("a run that repeats one that was cut short still tells what is new", async () => {
  await analyze({ "ops.py": script("ping") });
  await db().run.updateMany({ data: { finishedAt: null } });
  await analyze({ "ops.py": script("ping") });
  expect(await db().occurrence.count({ where: { change: "new", isNew: true } })).toBe(2);
});

test("a log is read as it arrives, whatever the order of its keys", async () => {
  const results = Array.from({ length: 450 }, (_, line) => sarifResult({ locations: [at("a.c", line + 1)] }));
  const { tool } = sarifLog([], { rules: [{ id: "leak", help: { text: "Close it." } }] }).runs[0];
  const text = JSON.stringify({ runs: [{ results, tool }], version: "2.1.0" }, null, 2);
  const chunks = Readable.from(text.match(/.{1,5000}/gs).map((part) => Buffer.from(part)));
  await importWith([{ name: "log", size: null, chunks }]);
  expect(await findingsOf("depot")).toMatchObject(
    results.map((_, line) => ({ flaggedLine: line + 1, ruleHelp: "Close it." })),
  );
});
