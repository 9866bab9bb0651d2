import { untilFree } from "@/lib/db/engine/leases";
import { pingDatabase } from "@/lib/db/engine/sql";
import { importedCodeKey, listAnalysisInputs } from "@/lib/db/findings/analyses";
import { findFinding } from "@/lib/db/findings/findings";
import { runsLease } from "@/lib/db/runs/lease";
import { log } from "@/lib/log";
import type { Upkeep } from "@/lib/projects/upkeep";
import { ANALYSIS_VERSIONS, analyseFinding, analysisKey } from "./analyse-findings";
import { openingListing } from "./opening-listing";

export const PREPARE: Upkeep = {
  name: "prepare",
  inputsOf: async ({ id }) => ({
    rulesKey: ANALYSIS_VERSIONS,
    dataKey: await importedCodeKey(id),
  }),
  work: ({ id }) => prepareFindings(id),
};

/** Makes the readings and colours that a project's findings lack, so that no reviewer waits for them. */
export async function prepareFindings(projectId: number): Promise<void> {
  let page = await listAnalysisInputs(projectId, "");
  while (page.length > 0) {
    // This can wait, and beside any of those it would take the processor that requests need.
    await untilFree(`recompute:${projectId}`, `snapshot:${projectId}`, runsLease(projectId));
    for (const { id } of page.filter((inputs) => inputs.analysis?.key !== analysisKey(inputs)))
      await prepare(id);
    page = await listAnalysisInputs(projectId, page.at(-1)?.sourceKey ?? "");
  }
}

/** One finding that fails must not hold up the rest. */
async function prepare(findingId: string): Promise<void> {
  try {
    const finding = await findFinding(findingId);
    if (!finding) return;
    await openingListing(finding, await analyseFinding(finding));
  } catch (err) {
    // If the database or the lease is gone, the fault is not this finding's, and the job ends here.
    await pingDatabase();
    log.warn({ err, finding: findingId }, "A finding could not be prepared.");
  }
}
