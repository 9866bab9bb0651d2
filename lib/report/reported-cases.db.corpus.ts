// Situations that users of other tools have reported, from import to export.
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { filesAt } from "@/lib/checkout/import-files";
import { sourceFolder } from "@/lib/checkout/source-folder";
import { parseLines } from "@/test/command";
import { importWith } from "@/test/runs";
import { exportFindings } from "./export-findings";

const exported = async (query) => text((await exportFindings(await ownerCaller(), "depot", query)).text);

/** Each step is one import: a log or a folder of logs, and then any options. */
async function after(name, ...steps) {
  const folder = `../shared/data/reports/${name}`;
  const rounds = [];
  for (const [logs, { code, ...options } = {}] of steps.map((step) => [step].flat())) {
    const source = code && sourceFolder(`${folder}/${code}`);
    const summary = await importWith(filesAt(`${folder}/${logs}`), { source, ...options });
    rounds.push({ summary, findings: summary.failed[0] ? [] : parseLines(await exported({ branch: "*" })) });
  }
  return { first: rounds[0].findings, ...rounds.at(-1) };
}

const standing = ({ id, revision, isReported }) => ({ id, revision, isReported });

test.each(["message-number", "renamed-file", "root-added", "checkout-dir", "one-fingerprint-changes"])(
  "%s keeps its findings, with nothing to confirm",
  async (name) => {
    const { first, findings } = await after(name, "1.sarif", "2.sarif");
    expect(findings.map(standing)).toEqual(first.map(standing));
    expect(findings.map(({ path }) => path)).toEqual(
      first.map(({ path }) =>
        expect.stringMatching(name === "renamed-file" ? /helpers|keep/ : path.split("/").at(-1)),
      ),
    );
  },
);

test("vote-on-wrong-twin follows the function that moved", async () => {
  const { findings } = await after(
    "vote-on-wrong-twin",
    ["1.sarif", { code: "v1" }],
    ["2.sarif", { code: "v2" }],
  );
  expect(findings).toMatchObject([
    { isReported: false, fixedAt: expect.any(String) },
    { isReported: true, flaggedLine: 6, revision: 1 },
    { isReported: true, flaggedLine: 11 },
  ]);
});

test.each([
  ["logs-together", ["logs", "logs"], 4],
  ["other-branch", ["main.sarif", "fix.sarif"], 3],
  ["partial-scan", ["full.sarif", ["diff.sarif", { isPartial: true }]], 3],
])("%s closes nothing", async (name, steps, count) => {
  const { first, findings, summary } = await after(name, ...steps);
  expect(summary).not.toHaveProperty("noLongerReported");
  expect(findings).toHaveLength(count);
  expect(findings.slice(0, first.length)).toEqual(first);
});

test.each([
  [
    "clean-run",
    [
      ["1.sarif", { code: "v1" }],
      ["2.sarif", { code: "v2" }],
    ],
    { isReported: false, fixedAt: expect.any(String) },
  ],
  [
    "package-paths",
    [["1.sarif", { code: "code" }]],
    { path: "src/main/java/com/acme/Cart.java", snippet: expect.any(String) },
  ],
  [
    "offset-region",
    [["1.sarif", { code: "code" }]],
    { flaggedLine: 4, snippet: expect.stringContaining("eval") },
  ],
  ["cwe-string", ["1.sarif"], { cwes: ["CWE-798"] }],
])("%s gives its one finding", async (name, steps, finding) => {
  expect((await after(name, ...steps)).findings).toMatchObject([finding]);
});

test("duplicate-results are copies", async () => {
  const { findings } = await after("duplicate-results", "1.sarif");
  expect(findings.map(({ copyGroup }) => copyGroup)).toEqual(
    Array(3).fill(findings[0].copyGroup ?? "a group"),
  );
});

test("several-locations are all kept", async () => {
  expect((await after("several-locations", "1.sarif")).findings[0].locations.length).toBeGreaterThan(1);
});

test.each(["sarif", "code-scanning"])("export-category has a run for each category in %s", async (format) => {
  await after("export-category", "go.sarif", "js.sarif");
  const ids = JSON.parse(await exported({ format })).runs.map((run) => run.automationDetails.id);
  expect(ids).toEqual([expect.stringContaining("go"), expect.stringContaining("js")]);
});

test("sarif-v1 is refused with the way to write 2.1", async () => {
  expect((await after("sarif-v1", "1.sarif")).summary.failed[0].reason).toContain(
    "ErrorLog=FILE,version=2.1",
  );
});
