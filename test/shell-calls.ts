// A made-up Python file, and a made-up analyzer that flags each of its calls to a shell.
import { importLog } from "./runs";
import { at, sarifResult } from "./sarif";
import { findingsOf } from "./site";

/** A function for each name, which passes its command to the shell. */
const jobsFile = (calls) =>
  Object.entries(calls)
    .map(
      ([name, command]) =>
        `def ${name}(${name}_path):\n    log("${name}")\n    os.system(${command})\n    return ${name}_path\n\n\n`,
    )
    .join("");

export const JOBS = { backup: '"tar c " + backup_path', restore: '"tar x " + restore_path' };

/** `commit` is one hex digit. */
export function analyzeJobs(
  calls,
  { commit = "a", path = "jobs.py", header = "import os\n", ...target } = {},
) {
  const text = header + jobsFile(calls);
  const results = text.split("\n").flatMap((line, index) =>
    line.includes("os.system")
      ? sarifResult({
          ruleId: "shell",
          message: { text: "A command is built from a variable." },
          locations: [at(path, index + 1, { startColumn: 5, endColumn: line.length + 1 })],
          partialFingerprints: { primaryLocationLineHash: `${line.length}:${index}` },
        })
      : [],
  );
  const run = {
    tool: { driver: { name: "Linter", version: "2.1" } },
    automationDetails: { id: "python/" },
    versionControlProvenance: [
      { repositoryUri: "https://github.com/example/depot", revisionId: commit.repeat(40) },
    ],
  };
  return importLog(results, { files: { [path]: text }, run, branch: "main", ...target });
}

/** The finding whose flagged line has this text. */
export const findingWith = async (text) =>
  (await findingsOf("depot")).find(({ snippet, startLine, flaggedLine }) =>
    snippet.split("\n")[flaggedLine - startLine].includes(text),
  );
