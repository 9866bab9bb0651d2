import { untilFree } from "@/lib/db/engine/leases";
import { listAnalysisInputs } from "@/lib/db/findings/analyses";
import { findFinding } from "@/lib/db/findings/findings";
import { log } from "@/lib/log";
import { analyseFinding, analysisKey } from "./analyse-findings";
import { makeListing } from "./make-listing";

/** Makes the readings and colours that a project's findings lack, so that no reviewer waits for them. */
export async function prepareFindings(projectId: number): Promise<void> {
  let page = await listAnalysisInputs(projectId, "");
  while (page.length > 0) {
    // This can wait, and beside either of those it would take the processor that requests need.
    await untilFree(`refit:${projectId}`, `snapshot:${projectId}`);
    for (const { id } of page.filter((inputs) => inputs.storedKey !== analysisKey(inputs)))
      await prepare(id).catch((err) => log.warn({ err, finding: id }, "A finding could not be prepared."));
    page = await listAnalysisInputs(projectId, page.at(-1)?.sourceKey ?? "");
  }
}

async function prepare(findingId: string): Promise<void> {
  const finding = await findFinding(findingId);
  if (!finding) return;
  const analysis = await analyseFinding(finding);
  await makeListing(analysis.code, analysis, finding.path);
}
