// No input makes a parser crash or hang. A hang shows as the test's timeout.
import fc from "fast-check";
import { expect, test } from "vitest";
import { dotGraph, issueBody, jsonLines, restIssues } from "@/test/issues";
import { entriesOf } from "@/test/read";
import { resultAt } from "@/test/runs";
import { at, codeFlow, sarifLog, sarifResult } from "@/test/sarif";
import { jsonEntries } from "./json-record";
import { writeOwnIssue } from "./own-issue";
import { readSarifLog } from "./sarif/read-log";
import { parseIssueBody } from "./vetbot/parse-body";

const OUTCOME = /^(?:candidate|skipped|failed|sarif|profile)$/;
const BODY = issueBody({ evidence: dotGraph({ keep: ["store"], store: ["keep"] }) });
const EXPORTED = { ...resultAt(1), tool: "Scanner", lineage: { key: "result:1", series: "s" } };
const LOG = sarifLog(
  [
    sarifResult({
      ruleIndex: 0,
      codeFlows: [codeFlow(["read", "a.c", 1])],
      locations: [at("a.c", 1, { snippet: { text: "x" } })],
    }),
  ],
  {
    rules: [{ id: "leak", help: { text: "Close it." }, properties: { tags: ["CWE-1"] } }],
    artifacts: [{ location: { uri: "a.c", uriBaseId: "ROOT" }, contents: { text: "x\n" } }],
    originalUriBaseIds: { ROOT: { uri: "src/" } },
  },
);
const FILES = [
  BODY,
  jsonLines(restIssues(2)),
  JSON.stringify(restIssues(2), null, 1),
  "mode: count\na/b.go:1.1,2.2 1 1\n",
  writeOwnIssue({ ...EXPORTED, sourceKey: "result:1" }).body,
];

test("any bytes, alone or spliced into a good file, give only entries", async () => {
  const splices = fc.tuple(
    fc.constantFrom("", ...FILES),
    fc.nat(),
    fc.nat(60),
    fc.oneof(fc.uint8Array(), fc.string(), fc.json()),
  );
  await fc.assert(
    fc.asyncProperty(
      splices,
      fc.integer({ min: 7, max: 5_000 }),
      async ([text, place, cut, insert], chunkSize) => {
        const file = Buffer.from(text);
        const start = place % (file.length + 1);
        const bytes = Buffer.concat([
          file.subarray(0, start),
          Buffer.from(insert),
          file.subarray(start + cut),
        ]);
        for (const { outcome } of await entriesOf(bytes, { chunkSize })) expect(outcome).toMatch(OUTCOME);
      },
    ),
    { seed: 4, numRuns: 1_000 },
  );
});

/** The value with one of its parts, chosen by `pick`, replaced. */
function withPart(value, pick, replacement) {
  let parts = 0;
  JSON.stringify(value, (_, part) => (++parts ? part : undefined));
  let index = 0;
  return JSON.parse(JSON.stringify(value, (_, part) => (index++ === pick % parts ? replacement : part)));
}

const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom("__proto__", "constructor", "\0", "%", -1, 2 ** 53, null),
);

test("any value in any part of a record or a log gives a result or a failure", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(), oddValue, async (pick, value) => {
      for (const record of [restIssues(1)[0], EXPORTED]) {
        for (const { outcome } of jsonEntries(withPart(record, pick, value), "file"))
          expect(outcome).toMatch(OUTCOME);
      }
      const { runs } = await readSarifLog(withPart(LOG, pick, value), "log");
      for (const result of runs.flatMap((run) => [...run.results])) expect(result.level).toBeTypeOf("string");
    }),
    { seed: 5, numRuns: 1_000 },
  );
});

test("code that holds the template's own markers stays code", () => {
  const markers = [...BODY.split("\n").filter((line) => line.trim() !== ""), "```go", "</details>"];
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...markers), { size: "medium" }),
      fc.boolean(),
      (lines, hasGraph) => {
        const code = `for _, crate := range crates {\n/*\n${lines.map((line) => `${line}\n`).join("")}*/\n}\n`;
        const { alert } = parseIssueBody(
          issueBody({ code, evidence: hasGraph ? dotGraph({ keep: [] }) : "" }),
        );
        expect([alert.snippet, alert.graphs.length, alert.variable]).toEqual([
          code,
          hasGraph ? 1 : 0,
          "crate",
        ]);
      },
    ),
    { seed: 6, numRuns: 300 },
  );
});

const REPEATED = [
  "(",
  "[",
  "](",
  "`",
  "```\n",
  " ",
  "\n",
  '"',
  "/*",
  "a/",
  ".",
  " -> ",
  "#L1",
  "\\",
  "{0}",
  "line ",
  "1",
];

test.each(REPEATED)("a megabyte of %j ends, wherever it stands", async (unit) => {
  const text = unit.repeat(1_000_000 / unit.length / 1.1);
  const evidence = dotGraph({ keep: ["store"], store: ["keep"] });
  const bodies = [
    text,
    issueBody({ path: text.slice(0, 400_000) }),
    issueBody({ message: text }),
    issueBody({ code: text, evidence }),
    issueBody({ evidence: evidence + text }),
  ];
  const files = [...bodies, `{${text}`, `[${text}`, `mode: set\n${text}`];
  for (const file of files) expect((await entriesOf(file)).length).toBeLessThanOrEqual(text.length);
  const result = sarifResult({
    message: { text, arguments: [text] },
    locations: [at(text, 1, { snippet: { text } })],
    properties: { tags: [text] },
  });
  expect([...(await readSarifLog(sarifLog([result]), "log")).runs[0].results]).toHaveLength(1);
});
