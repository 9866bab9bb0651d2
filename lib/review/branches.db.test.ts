import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { alertOf } from "@/lib/db/findings/findings";
import { importRun, resultAt } from "@/test/runs";
import { findingsOf } from "@/test/site";
import { getFinding, listFindings } from "./list-findings";
import { nextToReview } from "./next-finding";

test("a branch shows its own places", async () => {
  await importRun([resultAt(10), resultAt(20, { shelf: "b" }), resultAt(30, { shelf: "c" })]);
  const owner = await ownerCaller();
  const [a, , c] = await findingsOf("depot");
  const { projectId } = a;
  await db().finding.update({ where: { id: c.id }, data: { branch: "fix" } });
  await db().defaultBranch.create({
    data: { projectId, repository: "example/depot", name: "main", isChosen: false },
  });
  const alert = { ...alertOf(a), path: "moved.go", flaggedLine: 99, cwes: ["CWE-1"], level: "note" };
  await db().sighting.create({
    data: {
      findingId: a.id,
      branch: "fix",
      revision: 1,
      isReported: true,
      observation: JSON.stringify({ alert, hasSource: false, toolFingerprints: null }),
    },
  });
  const run = await db().run.create({
    data: {
      projectId,
      series: "s",
      tool: "Scanner",
      branch: "fix",
      isPartial: false,
      finishedAt: new Date(),
      occurrences: {
        create: [
          { findingId: a.id, change: "same", isNew: false },
          { findingId: c.id, change: "new", isNew: true },
        ],
      },
    },
  });
  const lines = async (query) =>
    (await listFindings(owner, "depot", query)).items.map((item) => item.flaggedLine);
  expect(await lines({})).toEqual([11, 21]);
  expect(await lines({ branch: "main" })).toEqual([11, 21]);
  expect(await lines({ branch: "*" })).toEqual([11, 21, 31]);
  expect(await lines({ branch: "fix" })).toEqual([99, 31]);
  expect(await lines({ branch: "fix", cwe: "1", level: "note", results: "all" })).toEqual([99]);
  expect(await lines({ branch: "fix", new: "true" })).toEqual([31]);
  expect(await lines({ run: run.id })).toEqual([99, 31]);
  expect(await lines({ run: run.id, change: "new" })).toEqual([31]);
  expect(await getFinding(owner, a.id, { branch: "fix" })).toMatchObject({ ...alert, branch: "fix" });
  expect((await nextToReview(owner, "depot", { branch: "fix" })).path).toBe("moved.go");
});
