// Situations that users of other tools have reported, through the real command.
import { expect, test, vi } from "vitest";
import { commandLine, parseLines } from "@/test/command";

vi.setConfig({ testTimeout: 600_000 });

const { run, importInto, exportOf } = commandLine();

/** Each step is the arguments of one import. A name with a dot or a slash is in the case's folder. */
function after(name, ...steps) {
  const inFolder = (word) => (/[./]/.test(word) ? `../shared/data/reports/${name}/${word}` : word);
  const rounds = steps.map((step) => ({
    summary: importInto(name, step.split(" ").map(inFolder)),
    findings: parseLines(exportOf(name)),
  }));
  return { first: rounds[0].findings, ...rounds.at(-1) };
}

const standing = ({ id, revision, isReported }) => ({ id, revision, isReported });

test.each(["message-number", "renamed-file", "root-added", "checkout-dir", "one-fingerprint-changes"])(
  "%s keeps its findings, with nothing to confirm",
  (name) => {
    const { first, findings } = after(name, "1.sarif", "2.sarif");
    expect(findings.map(standing)).toEqual(first.map(standing));
    expect(findings.map(({ path }) => path)).toEqual(
      first.map(({ path }) =>
        expect.stringMatching(name === "renamed-file" ? /helpers|keep/ : path.split("/").at(-1)),
      ),
    );
  },
);

test("vote-on-wrong-twin follows the function that moved", () => {
  const { findings } = after("vote-on-wrong-twin", "1.sarif --source v1/", "2.sarif --source v2/");
  expect(findings).toMatchObject([
    { isReported: false, fixedAt: expect.any(String) },
    { isReported: true, flaggedLine: 6, revision: 1 },
    { isReported: true, flaggedLine: 11 },
  ]);
});

test.each([
  ["logs-together", ["logs/", "logs/net.sarif logs/disk.sarif"], 4],
  ["other-branch", ["main.sarif", "fix.sarif"], 3],
  ["partial-scan", ["full.sarif", "diff.sarif --partial"], 3],
])("%s closes nothing", (name, steps, count) => {
  const { first, findings, summary } = after(name, ...steps);
  expect(summary).not.toHaveProperty("noLongerReported");
  expect(findings).toHaveLength(count);
  expect(findings.slice(0, first.length)).toEqual(first);
});

test.each([
  [
    "clean-run",
    ["1.sarif --source v1/", "2.sarif --source v2/"],
    { isReported: false, fixedAt: expect.any(String) },
  ],
  [
    "package-paths",
    ["1.sarif --source code/"],
    { path: "src/main/java/com/acme/Cart.java", snippet: expect.any(String) },
  ],
  ["offset-region", ["1.sarif --source code/"], { flaggedLine: 4, snippet: expect.stringContaining("eval") }],
  ["cwe-string", ["1.sarif"], { cwes: ["CWE-798"] }],
])("%s gives its one finding", (name, steps, finding) => {
  expect(after(name, ...steps).findings).toMatchObject([finding]);
});

test("duplicate-results are copies", () => {
  const { findings } = after("duplicate-results", "1.sarif");
  expect(findings.map(({ copyGroup }) => copyGroup)).toEqual(
    Array(3).fill(findings[0].copyGroup ?? "a group"),
  );
});

test("several-locations are all kept", () => {
  expect(after("several-locations", "1.sarif").findings[0].locations.length).toBeGreaterThan(1);
});

test.each(["sarif", "code-scanning"])("export-category has a run for each category in %s", (format) => {
  after("export-category", "go.sarif", "js.sarif");
  const ids = JSON.parse(exportOf("export-category", format)).runs.map((run) => run.automationDetails.id);
  expect(ids).toEqual([expect.stringContaining("go"), expect.stringContaining("js")]);
});

test("sarif-v1 is refused with the way to write 2.1", () => {
  const { stdout, stderr, status } = run(["import", "../shared/data/reports/sarif-v1/1.sarif"]);
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining("ErrorLog=FILE,version=2.1")]);
});
