import { expect, test } from "vitest";
import { at, codeFlow, sarifLog, sarifResult, sarifRun, sourceOf } from "@/test/sarif";
import { joinRuns } from "./join-runs";
import { namedFiles } from "./named-files";
import { readSarifLog } from "./read-log";

const readRuns = async (results, run = {}, origin = {}) =>
  (await readSarifLog(sarifLog(results, run), "log", origin)).runs;
const readRun = async (...args) => (await readRuns(...args))[0];
const readOne = async (fields, run = {}, origin = {}) =>
  [...(await readRun([sarifResult(fields)], run, origin)).results][0];
const inFile = (artifactLocation) => ({ locations: [{ physicalLocation: { artifactLocation } }] });
const numbered = (count) => Array.from({ length: count }, (_, index) => `line${index + 1}\n`).join("");
const withSource = (files) => ({ source: sourceOf(files) });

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
])("a rule is found by %s", async (_, fields) => {
  expect(await readOne(fields, { rules: RULES })).toMatchObject({
    level: "error",
    securitySeverity: 7.5,
    cwes: ["CWE-404", "CWE-772"],
    ruleHelp: "Handles run out.\n\nClose it.",
    ruleHelpMarkdown: "Handles run out.\n\n`close` it.",
    ruleHelpUrl: "https://example.com/leak",
  });
});

test("a rule may be in an extension", async () => {
  const tool = { driver: { name: "Linter" }, extensions: [{ name: "pack", rules: RULES }] };
  expect(
    await readOne({ ruleId: undefined, rule: { index: 1, toolComponent: { index: 0 } } }, { tool }),
  ).toMatchObject({ kind: "leak", level: "error" });
});

test("a help link that is not http is dropped, and so is a severity out of range", async () => {
  const rules = [{ id: "leak", helpUri: "javascript:alert(1)", properties: { "security-severity": "11" } }];
  expect(await readOne({}, { rules })).toMatchObject({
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
  [{ text: "Use {{}} here" }, "Use {} here"],
  [{ text: "fns[i](0) matches \\[a\\]" }, "fns[i](0) matches \\[a\\]"],
  [{ id: "constructor" }, null],
  [undefined, null],
])("the message %j", async (message, text) => {
  expect((await readOne({ message, relatedLocations: [{ id: 1 }] }, { rules: RULES })).message).toBe(text);
});

const BASES = {
  originalUriBaseIds: {
    ROOT: { uri: "file:///ci/depot/" },
    SRC: { uri: "src/", uriBaseId: "ROOT" },
    SVC: { uri: "file:///ci/depot/svc/" },
    LOOP: { uri: "./", uriBaseId: "LOOP" },
  },
  artifacts: [{ location: { uri: "listed.c" } }],
};

test.each([
  [{ uri: "a.c", uriBaseId: "SRC" }, "src/a.c"],
  [{ uri: "b.go", uriBaseId: "SVC" }, "svc/b.go"],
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
])("the location %j has the path %s", async (location, path) => {
  expect((await readOne(inFile(location), BASES)).path).toBe(path);
});

test.each([withSource({ "src/a.c": "x" }), { repository: "example/depot" }])(
  "the root of absolute paths is learned from the source or the repository (%#)",
  async (origin) => {
    expect((await readOne(inFile({ uri: "file:///runner/work/depot/depot/src/a.c" }), {}, origin)).path).toBe(
      "src/a.c",
    );
  },
);

test("the widest code is taken: the file's, then the context's, then the region's", async () => {
  const location = at("a.c", 20, { snippet: { text: "line20" } });
  expect(await readOne({ locations: [location] })).toMatchObject({
    snippet: "line20\n",
    startLine: 20,
    endLine: 20,
  });
  location.physicalLocation.contextRegion = { startLine: 19, snippet: { text: "line19\r\nline20\r\n" } };
  expect(await readOne({ locations: [location] })).toMatchObject({
    snippet: "line19\nline20\n",
    startLine: 19,
    flaggedLine: 20,
  });
  const artifacts = [{ location: { uri: "a.c" }, contents: { text: numbered(40) } }];
  expect(await readOne({ locations: [location] }, { artifacts })).toMatchObject({
    startLine: 14,
    endLine: 26,
    flaggedEndLine: 20,
  });
});

test("the source wins over a snippet that disagrees with it, unless it has no such line", async () => {
  const quoting = async (line) =>
    await readOne(
      { locations: [at("a.c", line, { snippet: { text: "free(p);" } })] },
      {},
      withSource({ "a.c": numbered(7) }),
    );
  expect(await quoting(2)).toMatchObject({ snippet: numbered(7), toolQuote: { isInFile: false } });
  expect(await quoting(20)).toMatchObject({ snippet: "free(p);\n", toolQuote: { isInFile: false } });
});

test("a log names the files of its locations and steps, and their nearest go.mod", async () => {
  const paths = ["m/a.go", "m/b.go", "m/c.go", "m/d.txt", "m/e.go", "m/go.mod", "go.mod"];
  const origin = withSource(Object.fromEntries(paths.map((path) => [path, "text"])));
  const results = [
    sarifResult({
      locations: [at("/ci/m/a.go", 1), at("m/c.go", 1), at("absent.go", 1)],
      relatedLocations: [at("m/d.txt", 1)],
      codeFlows: [codeFlow(["read", "m/b.go", 1])],
    }),
    sarifResult({ kind: "pass", locations: [at("m/e.go", 1)] }),
  ];
  const named = ["m/a.go", "m/b.go", "m/c.go", "m/d.txt", "m/go.mod"];
  expect([...(await readRun(results, {}, origin)).named].sort()).toEqual(named);
  expect(namedFiles(sarifLog(results), { repository: null, ...origin }).sort()).toEqual(named);
});

test("every location is kept with its message, up to a limit", async () => {
  const relatedLocations = [
    { ...at("b.h", 3), message: { text: "Declared here." } },
    ...Array(300).fill(at("b.h", 4)),
  ];
  const { locations } = await readOne({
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
  expect((await readOne({ locations: [] })).locations).toEqual([]);
});

test.each([
  ["unicodeCodePoints", 3, 6],
  ["utf16CodeUnits", 2, 4],
])("columns in %s become UTF-16 units", async (columnKind, column, endColumn) => {
  const locations = [at("a.c", 1, { startColumn: 2, endColumn: 4 })];
  expect(
    (await readOne({ locations }, { columnKind }, withSource({ "a.c": "🐛🐛a🐛" }))).locations,
  ).toMatchObject([{ column, endColumn }]);
});

test("flows merge into one graph, under one root", async () => {
  const [form, header, query] = [
    ["form", "a.c", 1],
    ["header", "a.c", 2],
    ["query", "b.c", 9],
  ];
  expect(
    (await readOne({ codeFlows: [codeFlow(form, query), codeFlow(form, form, header, query)] })).graphs,
  ).toEqual([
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
  ]);
  const [{ root, nodes, edges }] = (
    await readOne({
      codeFlows: [codeFlow(form, query), codeFlow(header, query)],
    })
  ).graphs;
  expect(nodes[root]).toEqual({ label: "2 sources", path: "src/open.py", line: 20 });
  expect(edges.filter(([from]) => from === root)).toHaveLength(2);
});

test.each([
  [[], false],
  [[{ kind: "inSource" }], true],
  [[{ status: "underReview" }], false],
  [[{ status: "rejected" }], false],
  [[{ status: "rejected" }, { status: "accepted" }], true],
])("the suppressions %j suppress: %s", async (suppressions, isSuppressed) => {
  expect(await readOne({ suppressions })).toMatchObject({ isSuppressed });
});

test("passing results are skipped, and a bad result fails alone and keeps its run from closing anything", async () => {
  const steps = Array.from({ length: 5001 }, (_, line) => ["step", "a.c", line + 1]);
  const results = [
    { kind: "pass" },
    { baselineState: "absent" },
    7,
    sarifResult({ codeFlows: [codeFlow(...steps)] }),
    {},
  ];
  const { runs, skipped, failed } = await readSarifLog(sarifLog(results), "log");
  expect([skipped, [...runs[0].results].length, runs[0].gap]).toEqual([2, 1, "failed"]);
  expect(failed).toEqual([
    { item: "log, run 1, result 3", reason: expect.stringContaining("not a JSON object") },
    { item: "log, run 1, result 4", reason: "A graph is over the limit of 5,000 nodes." },
  ]);
});

const invoked = (call) => ({ invocations: [{ executionSuccessful: true, ...call }] });

test.each([
  ["is empty", [], {}, undefined],
  ["warned", [], invoked({ toolExecutionNotifications: [{ level: "warning" }, {}] }), undefined],
  ["has no results", null, {}, "failed"],
  ["crashed", [], invoked({ executionSuccessful: false }), "failed"],
  ["had an error", [], invoked({ toolExecutionNotifications: [{ level: "error" }] }), "failed"],
  ["was set up wrongly", [], invoked({ toolConfigurationNotifications: [{ level: "error" }] }), "failed"],
])("the gap in a run that %s", async (_, results, run, gap) => {
  expect((await readRun(results, run)).gap).toBe(gap);
});

test("no runs is no error, but another version is", async () => {
  expect(await readSarifLog({ version: "2.1.0", runs: null }, "log")).toEqual({
    runs: [],
    skipped: 0,
    failed: [],
  });
  expect((await readSarifLog({ version: "1.0.0", runs: [] }, "log")).failed[0].reason).toMatch(
    /this log is 1.0.0.*ErrorLog=FILE,version=2.1/,
  );
});

test("the repository and commit come from the user, or else from a log about GitHub", async () => {
  const from = (repositoryUri) => ({ versionControlProvenance: [{ repositoryUri, revisionId: "ABCDEF1" }] });
  expect(await readRun([], from("git@github.com:example/depot.git"))).toMatchObject({
    repository: "example/depot",
    commit: "abcdef1",
  });
  expect((await readRun([], from("https://gitlab.com/example/depot"))).repository).toBeNull();
  expect(
    (await readRun([], from("https://github.com/example/depot"), { repository: "a/b" })).repository,
  ).toBe("a/b");
});

test("logs are one analysis unless they name different commits, and one that comes twice counts once", async () => {
  const runOn = (line, run) => sarifRun([sarifResult({ locations: [at("a.c", line)] })], run);
  const of = (revisionId) => ({ versionControlProvenance: [{ revisionId }] });
  const sizes = async (...logs) => {
    const read = await Promise.all(logs.map((runs) => readSarifLog({ runs }, "log")));
    return joinRuns(read.map(({ runs }) => runs)).map((run) => [...run.results].length);
  };
  expect(await sizes([runOn(1), runOn(1)])).toEqual([2]);
  expect(await sizes([runOn(1)], [runOn(2, of("aaaaaaa"))])).toEqual([2]);
  expect(await sizes([runOn(1)], [runOn(1)])).toEqual([1]);
  expect(await sizes([runOn(1, of("aaaaaaa"))], [runOn(2, of("bbbbbbb"))])).toEqual([1, 1]);
  const category = { automationDetails: { id: "c/" } };
  expect(await sizes([runOn(1), runOn(2, { name: "Other" }), runOn(3, category)])).toEqual([1, 1, 1]);
});

test("a folder that is mapped to another repository has a run of its own", async () => {
  const run = {
    originalUriBaseIds: { ROOT: { uri: "file:///w/r/" }, LIB: { uri: "lib/zip/", uriBaseId: "ROOT" } },
    versionControlProvenance: [
      {
        repositoryUri: "https://github.com/example/zip",
        revisionId: "bbbbbbb",
        mappedTo: { uriBaseId: "LIB" },
      },
      {
        repositoryUri: "https://github.com/example/depot",
        branch: "refs/heads/next",
        mappedTo: { uriBaseId: "ROOT" },
      },
    ],
  };
  const results = ["a.c", "lib/zip/b.c"].map((uri) => sarifResult({ locations: [at(`/w/r/${uri}`, 1)] }));
  const runs = await readRuns(results, run, withSource({ "a.c": "a();", "lib/zip/b.c": "b();" }));
  expect(
    runs.map((part) => ({ ...part, results: [...part.results], paths: part.source.paths })),
  ).toMatchObject([
    { repository: "example/depot", commit: null, branch: "next", results: [{ path: "a.c" }] },
    {
      repository: "example/zip",
      commit: "bbbbbbb",
      results: [{ path: "b.c", snippet: "b();\n" }],
      paths: ["b.c"],
    },
  ]);
});

test.each([
  [["src/main/com/Cart.java"], "src/main/com/Cart.java"],
  [["src/main/com/Cart.java", "src/test/com/Cart.java"], "com/Cart.java"],
  [["src/telecom/Cart.java"], "com/Cart.java"],
])("among %j, a package's path means %s", async (paths, path) => {
  const origin = withSource(Object.fromEntries(paths.map((name) => [name, "class Cart {}"])));
  expect(await readOne(inFile({ uri: "com/Cart.java" }), {}, origin)).toMatchObject({ path });
});

test.each([
  [{ charOffset: 13, charLength: 7 }, {}],
  [{ charOffset: 12, charLength: 7 }, { columnKind: "unicodeCodePoints" }],
  [{ byteOffset: 16, byteLength: 7 }, {}],
])("the offsets %j are a line and columns", async (region, run) => {
  const locations = [at("a.py", undefined, region)];
  expect(
    await readOne({ locations }, run, withSource({ "a.py": "# é🐛\r\n\r\nx = eval(y)\r\n" })),
  ).toMatchObject({
    flaggedLine: 3,
    locations: [{ line: 3, column: 5, endColumn: 12 }],
  });
});

test("an invocation can change a rule's level, but not a result's own", async () => {
  const ruleConfigurationOverrides = [{ descriptor: { index: 1 }, configuration: { level: "note" } }];
  const run = { rules: RULES, invocations: [{}, { ruleConfigurationOverrides }] };
  const levelOf = async (invocationIndex, level) =>
    (await readOne({ level, provenance: { invocationIndex } }, run)).level;
  expect([await levelOf(0), await levelOf(1), await levelOf(1, "warning")]).toEqual([
    "error",
    "note",
    "warning",
  ]);
});

test("a line that is written as text is read, and a CWE may be a property", async () => {
  expect(
    await readOne({ locations: [at("a.c", "12")], properties: { cwe: "CWE-79: markup from input" } }),
  ).toMatchObject({
    flaggedLine: 12,
    cwes: ["CWE-79"],
  });
});
