import { afterEach, expect, test, vi } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { restoreBackup } from "@/lib/db/engine/backup/restore-backup";
import { db } from "@/lib/db/engine/client";
import { importLog } from "@/test/runs";
import { at, sarifResult } from "@/test/sarif";
import { moveIntoUnusedSite, onThatSite } from "@/test/scratch-sites";
import { findingsOf } from "@/test/site";
import { listRuns } from "./list-runs";

afterEach(vi.unstubAllEnvs);

const summaryOf = ({ id, path, flaggedLine, verdict, fixedAt }) => [
  id,
  path,
  flaggedLine,
  verdict,
  !!fixedAt,
];

function resultOneLineDown({ kind, message, locations }) {
  const placesWith = (wantsRelated) =>
    JSON.parse(locations)
      .filter(({ isRelated }) => isRelated === wantsRelated)
      .map((place) => ({
        ...at(place.path, place.line + 1, { startColumn: place.column }),
        ...(place.message && { message: { text: place.message } }),
      }));
  return sarifResult({
    ruleId: kind,
    message: { text: message },
    locations: placesWith(false),
    relatedLocations: placesWith(true),
  });
}

test("findings from before runs were stored become one run, and the next run follows their code", async () => {
  await moveIntoUnusedSite();
  await restoreBackup("test/backups/0.1.0-source-by-content.backup");
  await onThatSite(async () => {
    const stored = await findingsOf("depot");
    const texts = await db().sourceFile.findMany({ include: { content: true } });
    const files = Object.fromEntries(texts.map(({ path, content }) => [path, `// New.\n${content.text}`]));
    files["tests/again.c"] = "int main(void) { return 0; }\n";
    const results = stored.filter(({ path }) => path !== "tests/again.c").map(resultOneLineDown);

    await importLog(results, { files, run: { name: "Checker" }, confirmsPublic: true });

    const [bug, lookAlike, leak, fixedLeak] = stored.map(({ id }) => id);
    expect((await findingsOf("depot")).map(summaryOf)).toEqual([
      [bug, "src/crate.c", 5, "bug", false],
      [lookAlike, "src/crate.c", 5, null, false],
      [leak, "tests/check.c", 2, null, false],
      [fixedLeak, "tests/again.c", 1, null, true],
    ]);
    expect((await listRuns(await ownerCaller(), "depot", {})).items).toMatchObject([
      { tool: "Checker", counts: { new: 0, fixed: 1, dropped: 0, reported: 3 } },
      { tool: "Checker", counts: { new: 4, reported: 4 }, state: "finished" },
    ]);
  });
});
