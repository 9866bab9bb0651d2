// Follows names through a finding's code, as the review screen does.
import { ownerCaller } from "@/lib/accounts/owner";
import { sourceFolder } from "@/lib/checkout/source-folder";
import { importFiles } from "@/lib/ingest/import-files";
import { showDefinitions } from "@/lib/review/source/find-definitions";
import { makeCheckout } from "./checkouts";
import { fileOf } from "./issues";
import { sarifLog } from "./sarif";
import { findingsOf } from "./site";

/** The files that define the first `name` in `path`, likeliest first. */
export async function filesDefining(caller, id, path, name) {
  const { items } = await showDefinitions(caller, id, { path, line: 1, name, nth: 0 });
  return items.map((definition) => definition.path);
}

/** Imports results with a folder of source, as `--source` does. Returns the findings' ids. */
export async function importWithSource(results, files, { isPublic = false, ...run } = {}) {
  const target = {
    slug: "depot",
    confirmsPublic: isPublic,
    source: sourceFolder(makeCheckout(files).folder),
  };
  await importFiles(await ownerCaller(), target, [fileOf(JSON.stringify(sarifLog(results, run)))]);
  return (await findingsOf("depot")).map(({ id }) => id);
}
