import { z } from "zod";
import { type LockedFinding, lockFindings } from "@/lib/db/findings/statuses";
import { AppError } from "@/lib/errors";

export const seenRevision = z
  .int32()
  .positive()
  .nullish()
  .transform((revision) => revision ?? undefined);

/** For a judgement of one finding, by someone who says that they saw `revision` of it. */
export async function lockFinding(findingId: string, revision?: number): Promise<LockedFinding> {
  const [finding] = await lockFindings([findingId]);
  if (!finding) throw new AppError("not_found", "There is no such finding.");
  if (revision !== undefined && revision > finding.revision)
    throw new AppError("invalid_input", `revision: The finding's latest is ${finding.revision}.`);
  return finding;
}
