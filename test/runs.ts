// Made-up runs of a Go scanner, and of tools that write SARIF.
import { ownerCaller } from "@/lib/accounts/owner";
import { importFiles } from "@/lib/ingest/import-files";
import { importResults } from "@/lib/ingest/runs/import-results";
import { COMMIT, fileOf } from "./issues";
import { sarifLog, sourceOf } from "./sarif";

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
  return importFiles(await ownerCaller(), { slug: "depot", confirmsPublic: false, source, ...target }, [log]);
}
