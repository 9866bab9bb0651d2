import fc from "fast-check";
import { expect, test } from "vitest";
import { alertFields } from "@/lib/finding/alert";
import { issueEntry } from "./entries";
import { writeOwnIssue } from "./own-issue";

const ALERT = {
  ...alertFields({
    tool: "Scanner",
    repository: "example/depot",
    path: "a.go",
    commit: null,
    kind: "store",
    variable: "v",
  }),
  ...{ startLine: 1, endLine: 2, flaggedLine: 2, message: "It is kept.", snippet: "for {\n}\n" },
  locations: [
    { path: "a.go", line: 4, column: 2, endLine: 4, endColumn: 9, message: null, isRelated: false },
    {
      path: "b.go",
      line: 1,
      column: null,
      endLine: null,
      endColumn: null,
      message: "Kept here.",
      isRelated: true,
    },
  ],
  graphs: [
    {
      purpose: "flow",
      format: "flow",
      root: 0,
      nodes: [{ label: "keep", path: "a.go", line: 2 }],
      edges: [],
    },
  ],
};
const write = (fields = {}) =>
  writeOwnIssue({
    ...ALERT,
    sourceKey: "result:1",
    series: "s",
    fingerprint: null,
    goVersion: "1.21",
    ...fields,
  });
const read = (issue) => issueEntry({ tracker: "example/findings", number: 1, ...issue }).candidate;

/** What Markdown would render as prose: everything outside fenced blocks and code spans. */
function prose(body) {
  let fence = 0;
  const outside = body.split(/\r\n|\r|\n/).filter((line) => {
    const [, marks = "", rest] = /^ {0,3}(`{3,})(.*)$/s.exec(line) ?? [];
    const wasOpen = fence > 0;
    if (!wasOpen) fence = marks.length;
    else if (marks.length >= fence && rest.trim() === "") fence = 0;
    return !wasOpen && fence === 0;
  });
  expect(fence).toBe(0);
  return outside.join("\n").replace(/`[^`\n]+`/g, "");
}

const hostile = fc
  .array(
    fc.constantFrom(
      "@team",
      "#1",
      "```",
      "````",
      "`",
      "\n",
      "\r",
      "\r\n",
      " ",
      "</details>",
      "<img>",
      '{"vetboard":1,',
      "é",
      "\\",
      "](",
    ),
  )
  .map((parts) => parts.join(""));

test("any text reads back the same, and none of it is live", () => {
  const fields = fc.record({
    message: hostile,
    snippet: hostile,
    path: hostile,
    variable: hostile,
    tool: hostile,
    repository: hostile,
  });
  fc.assert(
    fc.property(fields, (given) => {
      const issue = write(given);
      expect(read(issue)).toMatchObject({
        alert: { ...ALERT, ...given },
        claims: "result:1",
        carried: { goVersion: "1.21" },
      });
      expect(prose(issue.body)).not.toMatch(/@|#1|<img/);
      expect(issue.title).not.toMatch(/@t|#1|[\r\n]/);
    }),
    { seed: 3, numRuns: 300 },
  );
});

test("it reads back after GitHub's editor has saved it with CRLF", () => {
  expect(read({ title: "", body: write().body.replaceAll("\n", "\r\n") }).alert).toEqual(ALERT);
});

test("a long snippet is shown in part and carried whole", () => {
  const snippet = "keep(&v)\n".repeat(4_000);
  expect(read(write({ snippet })).alert.snippet).toBe(snippet);
});

test.each(["x\n", "`", "\u0001", "😀"])("a finding of any size fits, and still names itself (%j)", (unit) => {
  const [long, short] = [unit.repeat(200_000), unit.repeat(500)];
  const issue = write({
    snippet: long,
    message: long,
    path: long,
    variable: long,
    ruleHelp: long,
    repository: long,
    kind: short,
    tool: short,
  });
  expect(issue.body.length).toBeLessThanOrEqual(65_536);
  expect(issue.title.length).toBeLessThanOrEqual(256);
  expect(read(issue)).toMatchObject({ claims: "result:1", problem: null });
});

test("a damaged issue is kept for the maintainer", () => {
  expect(read({ title: "", body: write().body.slice(0, -40) })).toMatchObject({
    alert: null,
    problem: expect.stringContaining("damaged"),
  });
});
