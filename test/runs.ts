// Made-up runs of a Go scanner.
import { ownerCaller } from "@/lib/accounts/owner";
import { importResults } from "@/lib/ingest/runs/import-results";
import { COMMIT } from "./issues";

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
