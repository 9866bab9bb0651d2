import { expect, test, vi } from "vitest";
import { serverGithub } from "@/lib/github/client";
import { HEAVY_WORK, runHeavyWork } from "@/lib/projects/heavy-work";
import { github } from "@/test/github";
import { waitingJobs } from "@/test/jobs";
import { makeProject } from "@/test/site";
import { db, LeaseLostError, transaction } from "./client";
import { connection } from "./connection";
import { enqueue } from "./jobs";
import { withLease } from "./leases";
import { execute, sql } from "./sql";

const takeOver = () => connection().pool.query(`UPDATE "Lease" SET holder = 'another' WHERE name = 'work'`);

const afterTakeOver = (work) => withLease("work", () => takeOver().then(work));

const createFact = () => db().siteFact.create({ data: { name: "colour", value: "green" } });

const WRITES = {
  Prisma: createFact,
  SQL: () => execute(sql`INSERT INTO "SiteFact" (name, value) VALUES ('colour', 'green')`),
  "a transaction": () => transaction(createFact),
  "an inner lease": () => withLease("inner", createFact),
  "the job queue": () => enqueue("sweep", 1),
};

test.each(Object.keys(WRITES))("a holder writes through %s only until its lease is lost", async (way) => {
  const written = async () => (await db().siteFact.count()) + (await waitingJobs("sweep"));
  await expect(afterTakeOver(WRITES[way])).rejects.toThrow(LeaseLostError);
  expect(await written()).toBe(0);
  expect(await db().lease.findMany()).toMatchObject([{ name: "work", holder: "another" }]);

  await withLease("other work", WRITES[way]);
  expect(await written()).toBe(1);
});

test("a holder whose lease is lost sends nothing to GitHub", async () => {
  const react = () => serverGithub().mutate("addReaction", { subjectId: "issue", content: "ROCKET" });
  await expect(afterTakeOver(react)).rejects.toThrow(LeaseLostError);
  expect(github.requests).toEqual([]);
});

test("a child process writes nothing for a parent whose lease is lost", async () => {
  vi.spyOn(HEAVY_WORK.snapshot, "mostInPlace", "get").mockReturnValue(0);
  const { project } = await makeProject();
  const inChild = () => runHeavyWork("snapshot", vi.fn(), { projectId: project.id });
  await expect(afterTakeOver(inChild)).rejects.toThrow(LeaseLostError);
  expect(await db().snapshot.count()).toBe(0);
});
