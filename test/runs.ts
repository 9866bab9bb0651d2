// Made-up runs of a Go scanner, and of tools that write SARIF.
import { ownerCaller } from "@/lib/accounts/owner";
import { importFiles } from "@/lib/ingest/import-files";
import { importResults } from "@/lib/ingest/runs/import-results";
import { castVote } from "@/lib/review/cast-vote";
import { COMMIT, fileOf } from "./issues";
import { at, sarifLog, sarifResult, sourceOf } from "./sarif";
import { findingsOf } from "./site";

export const resultAt = (startLine, { shelf = "shelf", ...fields } = {}) => ({
  path: "stock/crates.go",
  startLine,
  endLine: startLine + 2,
  message: `the address of crate is kept at line ${startLine + 1}`,
  kind: "reassigned",
  variable: "crate",
  flaggedLine: startLine + 1,
  snippet: `for _, crate := range crates {\n\t${shelf} = keep(&crate)\n}\n`,
  graphs: [],
  ...fields,
});

export async function importRun(results, fields = {}, slug = "depot") {
  const run = { tool: "Scanner", repository: "example/depot", commit: COMMIT, results, ...fields };
  return importResults(await ownerCaller(), { slug, confirmsPublic: false }, run);
}

/** Imports a SARIF log. With `files`, they are its folder of source. */
export async function importLog(results, { files, run, ...target } = {}) {
  const source = files && sourceOf(files);
  const log = fileOf(JSON.stringify(sarifLog(results, run)));
  return importWith([log], { source, ...target });
}

export const importWith = async (files, options = {}) =>
  importFiles(await ownerCaller(), { slug: "depot", confirmsPublic: false, ...options }, files);

/** Python functions that all have the same flagged line. */
export const script = (...names) =>
  names.map((name) => `def ${name}(host):\n    command = "${name} " + host\n    run(command)\n\n`).join("");

/** A result for each line that calls `run`. */
export const shellResults = (files) =>
  Object.entries(files).flatMap(([path, text]) =>
    text
      .split("\n")
      .flatMap((line, index) =>
        line.includes(" run(") ? sarifResult({ locations: [at(path, index + 1)] }) : [],
      ),
  );

export const analyze = (files, options = {}) => importLog(shellResults(files), { files, ...options });

const functionOf = ({ snippet, startLine, flaggedLine }) =>
  /def (\w+)/.exec(snippet?.split("\n")[flaggedLine - startLine - 2])?.[1];

/** Votes as the owner on the latest finding in each of those functions of a `script`. */
export async function voteOn(verdicts) {
  const findings = await findingsOf("depot");
  for (const [name, verdict] of Object.entries(verdicts))
    await castVote(await ownerCaller(), findings.findLast((finding) => functionOf(finding) === name).id, {
      verdict,
    });
}

/** Each finding's function, and then any branch, closing and verdict that it has. */
export const standings = async () =>
  (await findingsOf("depot")).map((finding) =>
    [
      functionOf(finding),
      finding.branch,
      !finding.isReported && (finding.fixedAt ? "fixed" : "dropped"),
      finding.verdict,
    ]
      .filter(Boolean)
      .join(" "),
  );
