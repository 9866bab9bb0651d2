import { expect, test } from "vitest";
import { at, codeFlow, sarifLog, sarifResult, sarifRun } from "@/test/sarif";
import { joinRuns } from "./join-runs";
import { namedFiles } from "./named-files";
import { readSarifLog } from "./read-log";

const readRun = (results, run = {}, origin = {}) =>
  readSarifLog(sarifLog(results, run), "log", origin).runs[0];
const readOne = (fields, run = {}, origin = {}) => readRun([sarifResult(fields)], run, origin).results[0];
const inFile = (artifactLocation) => ({ locations: [{ physicalLocation: { artifactLocation } }] });
const numbered = (count) => Array.from({ length: count }, (_, index) => `line${index + 1}\n`).join("");
const sourceOf = (files) => ({
  source: { has: (path) => path in files, texts: new Map(Object.entries(files)) },
});

const RULES = [
  { id: "other", defaultConfiguration: { level: "note" } },
  {
    id: "leak",
    fullDescription: { text: "Handles run out." },
    help: { text: "Close it.", markdown: "`close` it." },
    helpUri: "https://example.com/leak",
    defaultConfiguration: { level: "error" },
    messageStrings: { open: { text: "{0} leaks in {{{1}}}" } },
    relationships: [{ target: { id: "772", toolComponent: { name: "CWE" } } }],
    properties: { "security-severity": "7.5", tags: ["security", "external/cwe/cwe-0404"] },
  },
];

test.each([
  ["its id, over a wrong index", { ruleIndex: 0 }],
  ["its id, over an index out of range", { ruleIndex: 99 }],
  ["its index alone", { ruleId: undefined, ruleIndex: 1 }],
  ["a reference", { ruleId: undefined, rule: { id: "leak" } }],
  ["the id of one of its cases", { ruleId: "leak/socket" }],
])("a rule is found by %s", (_, fields) => {
  expect(readOne(fields, { rules: RULES })).toMatchObject({
    level: "error",
    securitySeverity: 7.5,
    cwes: ["CWE-404", "CWE-772"],
    ruleHelp: "Handles run out.\n\nClose it.",
    ruleHelpMarkdown: "Handles run out.\n\n`close` it.",
    ruleHelpUrl: "https://example.com/leak",
  });
});

test("a rule may be in an extension", () => {
  const tool = { driver: { name: "Linter" }, extensions: [{ name: "pack", rules: RULES }] };
  expect(
    readOne({ ruleId: undefined, rule: { index: 1, toolComponent: { index: 0 } } }, { tool }),
  ).toMatchObject({ kind: "leak", level: "error" });
});

test("a help link that is not http is dropped, and so is a severity out of range", () => {
  const rules = [{ id: "leak", helpUri: "javascript:alert(1)", properties: { "security-severity": "11" } }];
  expect(readOne({}, { rules })).toMatchObject({
    ruleHelpUrl: null,
    securitySeverity: null,
    level: "warning",
  });
});

test.each([
  [{ id: "open", arguments: ["file", "main"] }, "file leaks in {main}"],
  [
    { text: "From [a \\[user\\]](1), see [this](https://example.com/a)." },
    "From a [user], see this (https://example.com/a).",
  ],
  [{ text: "Use {{x}} and {0}" }, "Use {{x}} and {0}"],
  [{ id: "constructor" }, null],
  [undefined, null],
])("the message %j", (message, text) => {
  expect(readOne({ message }, { rules: RULES }).message).toBe(text);
});

const BASES = {
  originalUriBaseIds: {
    ROOT: { uri: "file:///ci/depot/" },
    SRC: { uri: "src/", uriBaseId: "ROOT" },
    LOOP: { uri: "./", uriBaseId: "LOOP" },
  },
  artifacts: [{ location: { uri: "listed.c" } }],
};

test.each([
  [{ uri: "a.c", uriBaseId: "SRC" }, "src/a.c"],
  [{ uri: "./a%20b.c", uriBaseId: "%UNDEFINED%" }, "a b.c"],
  [{ uri: "c++/a&b=%C3%A9.c" }, "c++/a&b=é.c"],
  [{ uri: "a.c", uriBaseId: "LOOP" }, "a.c"],
  [{ uri: "src\\100%.c" }, "src/100%.c"],
  [{ uri: "file:///ci/depot/src/a.c" }, "src/a.c"],
  [{ uri: "C:\\ci\\depot\\a.c" }, "a.c"],
  [{ uri: "/usr/include/a.h" }, "usr/include/a.h"],
  [{ index: 0 }, "listed.c"],
  [{ uri: "a.c", index: 0 }, "a.c"],
  [{ index: 7 }, null],
])("the location %j has the path %s", (location, path) => {
  expect(readOne(inFile(location), BASES).path).toBe(path);
});

test.each([sourceOf({ "src/a.c": "x" }), { repository: "example/depot" }])(
  "the root of absolute paths is learned from the source or the repository (%#)",
  (origin) => {
    expect(readOne(inFile({ uri: "file:///runner/work/depot/depot/src/a.c" }), {}, origin).path).toBe(
      "src/a.c",
    );
  },
);

test("the widest code is taken: the file's, then the context's, then the region's", () => {
  const location = at("a.c", 20, { snippet: { text: "line20" } });
  expect(readOne({ locations: [location] })).toMatchObject({
    snippet: "line20\n",
    startLine: 20,
    endLine: 20,
  });
  location.physicalLocation.contextRegion = { startLine: 19, snippet: { text: "line19\r\nline20\r\n" } };
  expect(readOne({ locations: [location] })).toMatchObject({
    snippet: "line19\nline20\n",
    startLine: 19,
    flaggedLine: 20,
  });
  const artifacts = [{ location: { uri: "a.c" }, contents: { text: numbered(40) } }];
  expect(readOne({ locations: [location] }, { artifacts })).toMatchObject({
    startLine: 14,
    endLine: 26,
    flaggedEndLine: 20,
  });
});

test("the source wins over a snippet that disagrees with it, unless it has no such line", () => {
  const quoting = (line) =>
    readOne(
      { locations: [at("a.c", line, { snippet: { text: "free(p);" } })] },
      {},
      sourceOf({ "a.c": numbered(7) }),
    );
  expect(quoting(2)).toMatchObject({ snippet: numbered(7), toolQuote: { isInFile: false } });
  expect(quoting(20)).toMatchObject({ snippet: "free(p);\n", toolQuote: { isInFile: false } });
});

test("a log names the files of its locations and steps, and their nearest go.mod", () => {
  const paths = ["m/a.go", "m/b.go", "m/c.go", "m/d.txt", "m/e.go", "m/go.mod", "go.mod"];
  const origin = sourceOf(Object.fromEntries(paths.map((path) => [path, "text"])));
  const results = [
    sarifResult({
      locations: [at("/ci/m/a.go", 1), at("m/c.go", 1), at("absent.go", 1)],
      relatedLocations: [at("m/d.txt", 1)],
      codeFlows: [codeFlow(["read", "m/b.go", 1])],
    }),
    sarifResult({ kind: "pass", locations: [at("m/e.go", 1)] }),
  ];
  const named = ["m/a.go", "m/b.go", "m/c.go", "m/d.txt", "m/go.mod"];
  expect([...readRun(results, {}, origin).files.keys()].sort()).toEqual(named);
  expect(namedFiles(sarifLog(results), { repository: null, hasFile: origin.source.has }).sort()).toEqual(
    named,
  );
});

test("every location is kept with its message, up to a limit", () => {
  const relatedLocations = [
    { ...at("b.h", 3), message: { text: "Declared here." } },
    ...Array(300).fill(at("b.h", 4)),
  ];
  const { locations } = readOne({
    locations: [at("a.c", 1, { startColumn: 5, endLine: 2, endColumn: 3 })],
    relatedLocations,
  });
  expect(locations).toHaveLength(200);
  expect(locations.slice(0, 2)).toEqual([
    { path: "a.c", line: 1, column: 5, endLine: 2, endColumn: 3, message: null, isRelated: false },
    {
      path: "b.h",
      line: 3,
      column: null,
      endLine: 3,
      endColumn: null,
      message: "Declared here.",
      isRelated: true,
    },
  ]);
  expect(readOne({ locations: [] }).locations).toEqual([]);
});

test.each([
  ["unicodeCodePoints", 3, 6],
  ["utf16CodeUnits", 2, 4],
])("columns in %s become UTF-16 units", (columnKind, column, endColumn) => {
  const locations = [at("a.c", 1, { startColumn: 2, endColumn: 4 })];
  expect(readOne({ locations }, { columnKind }, sourceOf({ "a.c": "🐛🐛a🐛" })).locations).toMatchObject([
    { column, endColumn },
  ]);
});

test("flows merge into one graph, under one root", () => {
  const [form, header, query] = [
    ["form", "a.c", 1],
    ["header", "a.c", 2],
    ["query", "b.c", 9],
  ];
  expect(readOne({ codeFlows: [codeFlow(form, query), codeFlow(form, form, header, query)] }).graphs).toEqual(
    [
      {
        purpose: "flow",
        format: "flow",
        root: 0,
        nodes: [form, query, header].map(([label, path, line]) => ({ label, path, line })),
        edges: [
          [0, 1],
          [0, 2],
          [2, 1],
        ],
      },
    ],
  );
  const [{ root, nodes, edges }] = readOne({
    codeFlows: [codeFlow(form, query), codeFlow(header, query)],
  }).graphs;
  expect(nodes[root]).toEqual({ label: "2 sources", path: "src/open.py", line: 20 });
  expect(edges.filter(([from]) => from === root)).toHaveLength(2);
});

test.each([
  [[], false],
  [[{ kind: "inSource" }], true],
  [[{ status: "underReview" }], false],
  [[{ status: "rejected" }], false],
  [[{ status: "rejected" }, { status: "accepted" }], true],
])("the suppressions %j suppress: %s", (suppressions, isSuppressed) => {
  expect(readOne({ suppressions })).toMatchObject({ isSuppressed });
});

test("passing results are skipped, and a bad result fails alone and keeps its run from closing anything", () => {
  const steps = Array.from({ length: 5001 }, (_, line) => ["step", "a.c", line + 1]);
  const results = [
    { kind: "pass" },
    { baselineState: "absent" },
    7,
    sarifResult({ codeFlows: [codeFlow(...steps)] }),
    {},
  ];
  const { runs, skipped, failed } = readSarifLog(sarifLog(results), "log");
  expect([skipped, runs[0].results.length, runs[0].covers("a.c")]).toEqual([2, 1, false]);
  expect(failed).toEqual([
    { item: "log, run 1, result 3", reason: expect.stringContaining("not a JSON object") },
    { item: "log, run 1, result 4", reason: "A graph is over the limit of 5,000 nodes." },
  ]);
});

test("a run that crashed or has no results closes nothing", () => {
  const covers = (...args) => readRun(...args).covers("a.c");
  expect([covers([]), covers(null), covers([], { invocations: [{ executionSuccessful: false }] })]).toEqual([
    true,
    false,
    false,
  ]);
});

test("no runs is no error, but another version is", () => {
  expect(readSarifLog({ version: "2.1.0", runs: null }, "log")).toEqual({ runs: [], skipped: 0, failed: [] });
  expect(readSarifLog({ version: "1.0.0", runs: [] }, "log").failed[0].reason).toContain("this log is 1.0.0");
});

test("the repository and commit come from the user, or else from a log about GitHub", () => {
  const from = (repositoryUri) => ({ versionControlProvenance: [{ repositoryUri, revisionId: "ABCDEF1" }] });
  expect(readRun([], from("git@github.com:example/depot.git"))).toMatchObject({
    repository: "example/depot",
    commit: "abcdef1",
  });
  expect(readRun([], from("https://gitlab.com/example/depot")).repository).toBeNull();
  expect(readRun([], from("https://github.com/example/depot"), { repository: "a/b" }).repository).toBe("a/b");
});

test("parts of one analysis are joined, and a later analysis is not", () => {
  const runOn = (uri, run) => sarifRun([sarifResult({ locations: [at(uri, 1)] })], run);
  const sizes = (...logs) =>
    joinRuns(logs.map((runs) => readSarifLog({ runs }, "log").runs)).map((run) => run.results.length);
  expect(sizes([runOn("a.c"), runOn("a.c")])).toEqual([2]);
  expect(sizes([runOn("a.c")], [runOn("b.c")])).toEqual([2]);
  expect(sizes([runOn("a.c")], [runOn("a.c")])).toEqual([1, 1]);
  expect(
    sizes([runOn("a.c"), runOn("b.c", { name: "Other" }), runOn("c.c", { automationDetails: { id: "c/" } })]),
  ).toEqual([1, 1, 1]);
});

test("a line that is written as text is read, and a CWE may be a property", () => {
  expect(readOne({ locations: [at("a.c", "12")], properties: { cwe: ["CWE-79"] } })).toMatchObject({
    flaggedLine: 12,
    cwes: ["CWE-79"],
  });
});
