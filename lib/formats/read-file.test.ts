import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { dotGraph, issueBody, jsonLines, restIssue, TRACKER } from "@/test/issues";
import { entriesOf } from "@/test/read";
import { sarifLog, sarifResult } from "@/test/sarif";
import { batchesOf } from "./kept";

const [one, two, three] = [1, 2, 3].map((number) => restIssue(number, { finding: { path: "größe/😀.go" } }));
const json = (value, indent) => JSON.stringify(value, null, indent);
const graphql = (nodes) => ({ data: { repository: { issues: { nodes } } } });

const SHAPES = {
  "JSON Lines": jsonLines([one, two, three]),
  "one array": json([one, two, three]),
  "an indented array": json([one, two, three], 2),
  "arrays in a row": json([one, two]) + json([three]),
  "an array on each line": jsonLines([[one, two], [], [three]]),
  "nested arrays": json([[one, two], [three]]),
  "indented objects in a row": [one, two, three].map((issue) => json(issue, 2)).join("\n"),
  "pages of a search": json({ items: [one, two] }) + json({ items: [three] }),
  "an issue on each line of a page": `{"items":[\n${json(one)},\n${json(two)},\n${json(three)}\n]}`,
  "slurped GraphQL pages": json([graphql([one]), graphql([two, three])]),
};

const SAVINGS = {
  clean: (text) => text,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "a byte-order mark": (text) => `\uFEFF${text}`,
  "blank lines": (text) => `\n \n\n${text.replaceAll("}\n{", "}\n\n \n{")}\n\n`,
  "no final newline": (text) => text.trimEnd(),
};

describe.each(Object.entries(SAVINGS))("saved with %s", (_, save) => {
  test.each(Object.keys(SHAPES))("%s gives the same issues, in chunks of any size", async (shape) => {
    const expected = await entriesOf(SHAPES["JSON Lines"]);
    expect(expected.map((entry) => entry.candidate.key)).toEqual(
      [1, 2, 3].map((number) => `issue:${TRACKER}#${number}`),
    );
    for (const chunkSize of [1, 65_536])
      expect(await entriesOf(save(SHAPES[shape]), { chunkSize })).toEqual(expected);
  });

  test("a pasted body, a log and a profile are each recognized", async () => {
    const files = [
      issueBody(),
      json(sarifLog([sarifResult()])),
      json(sarifLog([]), 2),
      "mode: set\na/b.go:1.1,2.2 1 1\n",
    ];
    const entries = await Promise.all(files.map((text) => entriesOf(save(text))));
    expect(entries.flat().map((entry) => entry.outcome)).toEqual(["candidate", "sarif", "sarif", "profile"]);
  });
});

test("the gh command's fields are read, and reactions are only counted", async () => {
  const { html_url: url, number, body } = one;
  const reactionGroups = [{ content: "THUMBS_DOWN", users: { totalCount: 2 } }];
  const record = {
    number,
    body,
    url,
    state: "CLOSED",
    author: { login: "app/VetBot" },
    labels: [{ name: "tiny" }],
    reactionGroups,
  };
  expect((await entriesOf(json([record])))[0].candidate.issue).toMatchObject({
    tracker: TRACKER,
    author: "vetbot[bot]",
    state: "closed",
    labels: ["tiny"],
    reactionCounts: { bug: 2, mitigated: 0, desirable: 0 },
  });
});

test("pull requests and discussion are skipped, and an unknown template is kept", async () => {
  const entries = await entriesOf(
    jsonLines([
      { ...one, pull_request: {} },
      { ...one, title: "How do I vote?", body: null, user: null },
      { ...one, body: "The bot writes differently now." },
    ]),
  );
  expect(entries).toMatchObject([
    { outcome: "skipped" },
    { outcome: "skipped" },
    { candidate: { alert: null } },
  ]);
});

test.each([0, 1])("a bad line at %i spoils only itself", async (index) => {
  const lines = [json(one), json(two)].toSpliced(index, 0, '{"number": 9, "bo');
  const entries = await entriesOf(lines.join("\n"));
  expect(entries.filter((entry) => entry.candidate)).toHaveLength(2);
  expect(entries[index]).toMatchObject({
    item: `file, line ${index + 1}`,
    reason: expect.stringContaining("not valid JSON"),
  });
});

const calls = (count, callees) =>
  Object.fromEntries(Array.from({ length: count }, (_, node) => [`f${node}`, callees]));
const withGraph = (graph) => issueBody({ evidence: dotGraph(graph) });

test.each([
  ["cut JSON Lines", SHAPES["JSON Lines"].slice(0, -30), "file, line 3", /truncated/],
  ["a cut array", SHAPES["one array"].slice(0, -30), "file, item 3", /truncated/],
  ["a cut log", json(sarifLog([sarifResult()]), 2).slice(0, -30), "file, item 1", /truncated/],
  ["a cut body", issueBody().slice(0, -80), "file", /truncated/],
  ["a cut profile", "mode: set\na/b.go:1.1,2.2 1 1\na/b.go:3.1,", "file", /Line 3 .* truncated/],
  ["an unknown mode", "mode: all\n", "file", /set, count or atomic/],
  ["an HTML page", "<!DOCTYPE html><html>", "file", /HTML page/],
  ["an empty file", " \n", "file", /empty/],
  ["a compressed file", gzipSync("{}"), "file", /not UTF-8/],
  ["UTF-16", Buffer.from(`\uFEFF${SHAPES["one array"]}`, "utf16le"), "file", /not UTF-8/],
  ["a table", "item,reviewer,label\n", "file", /It starts "item,reviewer,label"/],
  ["other JSON", '{"name":"x"}', "file, line 1", /not an issue/],
  ["GitHub's error", json({ message: "Not Found", documentation_url: "" }), "file, line 1", /Not Found/],
  ["a list with no bodies", json([{ number: 4 }]), "file, item 1 (#4)", /add body/],
  ["endless nesting", "[".repeat(100_000), "file, item 1", /nested more than 64/],
  [
    "a huge body",
    json({ ...one, body: "é".repeat(2 ** 19 + 1) }),
    "file, line 1 (#1)",
    /body is over the limit of 1 MiB/,
  ],
  ["too many nodes", withGraph(calls(5_001, [])), "file", /limit of 5,000 nodes/],
  ["too many edges", withGraph(calls(224, Object.keys(calls(224)))), "file", /limit of 50,000 edges/],
])("%s is refused by cause and place", async (_, content, item, reason) => {
  expect((await entriesOf(content)).at(-1)).toEqual({
    outcome: "failed",
    item,
    reason: expect.stringMatching(reason),
  });
});

test("only a file that must be read whole is refused for its size", async () => {
  const size = 256 * 2 ** 20 + 1;
  expect(await entriesOf(SHAPES["one array"], { size })).toMatchObject([
    { reason: expect.stringContaining("256 MiB") },
  ]);
  expect(await entriesOf(SHAPES["JSON Lines"], { size })).toMatchObject(
    Array(3).fill({ outcome: "candidate" }),
  );
});

test("a log on one line may be longer than a line of JSON Lines", async () => {
  const log = json({ ...sarifLog([]), properties: { padding: "x".repeat(16 * 2 ** 20) } });
  expect((await entriesOf(log, { chunkSize: log.length })).map((entry) => entry.outcome)).toEqual(["sarif"]);
});

test.each([1, 7, 100, 10_000])(
  "a log that comes %i bytes at a time has all of its results, in order",
  async (chunkSize) => {
    const results = [{ ruleId: "a", results: [1] }, 7, [8], null, { ruleId: "b", runs: [{ results: [2] }] }];
    const [{ log }] = await entriesOf(JSON.stringify({ runs: [{ results }, { results }] }, null, 2), {
      chunkSize,
    });
    expect(log.runs.map((run) => [...batchesOf(run.results)].flat())).toEqual([results, results]);
  },
);

const CLEAN = restIssue(202, { labels: [{ name: "fresh" }], reactions: { "+1": 3 } });

test.each([
  { number: "202" },
  { number: " #202 " },
  { number: "202.0" },
  { reactions: { "+1": "3" } },
  { user: "vetbot" },
  { labels: [{ id: 7 }, { name: null }, { name: "" }, null, 7, { name: "fresh" }] },
  { labels: { nodes: [null, { name: "fresh" }] } },
])("an issue with %j is read like a clean one", async (fields) => {
  expect(await entriesOf(json({ ...CLEAN, ...fields }))).toEqual(await entriesOf(json(CLEAN)));
});

test.each([{ number: "two" }, { number: "" }, { user: 7 }])(
  "an issue with %j is refused by that field",
  async (fields) => {
    expect(await entriesOf(json({ ...CLEAN, ...fields }))).toMatchObject([
      { outcome: "failed", reason: expect.stringMatching(new RegExp(`^${Object.keys(fields)}: `)) },
    ]);
  },
);
