import { expect, test } from "vitest";
import { db } from "@/lib/db/engine/client";
import { connection } from "@/lib/db/engine/connection";
import { SMALL_PROJECT } from "@/lib/db/projects/size";
import { castVote } from "@/lib/review/cast-vote";
import { revealFinding } from "@/lib/review/reveal-finding";
import { viewFinding } from "@/lib/review/view-finding";
import { importRun, resultAt } from "@/test/runs";
import { makeProject } from "@/test/site";
import { countFindings } from "./counts";
import { facetCounts } from "./facet-counts";

test("a big project's shared counts stay blind, and follow a reviewer's own votes at once", async () => {
  const { ids, project, owner, member } = await makeProject();
  await connection().pool.query(`
    INSERT INTO "Finding" SELECT copy.* FROM "Finding" f, generate_series(1, ${SMALL_PROJECT}) n,
      json_populate_record(f, json_build_object('id', 'copy' || n, 'sourceKey', 'copy' || n)) copy
    WHERE f.id = '${ids[0]}'`);
  await db().finding.updateMany({ where: { id: { in: ids } }, data: { verdictLabels: ["confirmed"] } });
  const [voter, newcomer] = [await member("voter"), await member("newcomer")];
  const viewers = [voter, newcomer].map(({ reviewer }) => ({
    project,
    reviewerId: reviewer.id,
    seesAll: false,
  }));
  await facetCounts({}, { ...viewers[0], seesAll: true });
  await facetCounts({}, viewers[0]);

  await castVote(voter, ids[0], { verdict: "bug" });
  await castVote(owner, ids[1], { verdict: "mitigated" });
  await viewFinding(voter, ids[0]);
  for (const id of ids.slice(0, 2)) await revealFinding(voter, id);

  for (const viewer of viewers) {
    for (const filters of [{}, { test: false }, { q: "shelf2" }, { status: "expert" }])
      expect(await facetCounts(filters, viewer)).toEqual(await countFindings(filters, viewer));
  }
  expect((await facetCounts({}, viewers[0])).counts.label).toEqual([{ value: "confirmed", count: 2 }]);
  expect((await facetCounts({}, viewers[1])).counts).toMatchObject({ status: [], verdict: [], label: [] });

  const statuses = async () => (await facetCounts({}, viewers[0])).counts.status;
  const before = await statuses();
  await castVote(owner, ids[0], { verdict: "bug" });
  expect(await statuses()).toEqual(before);
  await castVote(voter, ids[0], { verdict: "mitigated" });
  expect(await statuses()).toEqual([{ value: "expert", count: 2 }]);
});

test("a small project's counts follow each import and each vote at once, for a reviewer and for a stranger", async () => {
  const { ids, project, owner, member } = await makeProject();
  const voter = await member("voter");
  async function expectCurrent(total) {
    for (const reviewerId of [voter.reviewer.id, null]) {
      const viewer = { project, reviewerId, seesAll: false };
      const counts = await facetCounts({}, viewer);
      expect(counts).toEqual({ ...(await countFindings({}, viewer)), total });
    }
  }
  await expectCurrent(3);
  await castVote(voter, ids[0], { verdict: "bug" });
  await castVote(owner, ids[1], { verdict: "mitigated" });
  await viewFinding(voter, ids[0]);
  await expectCurrent(3);
  await importRun([resultAt(4), resultAt(5, { shelf: "rack" })]);
  await expectCurrent(5);
  await importRun([resultAt(4)]);
  await expectCurrent(5);
});
