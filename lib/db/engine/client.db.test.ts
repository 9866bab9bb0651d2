import { AsyncResource } from "node:async_hooks";
import { expect, test } from "vitest";
import { z } from "zod";
import { waitingJobs } from "@/test/jobs";
import { db, transaction } from "./client";
import { enqueue } from "./jobs";
import { execute, queryRows, sql } from "./sql";

async function writeEveryWay() {
  await db().siteFact.create({ data: { name: "colour", value: "green" } });
  await execute(sql`INSERT INTO "SiteFact" (name, value) VALUES ('shape', 'round')`);
  await enqueue("sweep", 1);
}

const stored = async () => [await db().siteFact.count(), await waitingJobs("sweep")];

test("Prisma, SQL and jobs commit together, or not at all", async () => {
  const failing = () => writeEveryWay().then(() => Promise.reject(new Error("It failed.")));
  await expect(transaction(failing)).rejects.toThrow("It failed.");
  expect(await stored()).toEqual([0, 0]);

  await transaction(() => transaction(writeEveryWay));
  expect(await stored()).toEqual([2, 1]);
});

test("a row that does not have its stated shape is an error", async () => {
  const query = sql`SELECT 1 AS n`;
  expect(await queryRows(z.object({ n: z.int() }), query)).toEqual([{ n: 1 }]);
  await expect(queryRows(z.object({ n: z.string() }), query)).rejects.toThrow(z.ZodError);
  await expect(queryRows(z.object({ m: z.int().nullable() }), query)).rejects.toThrow(z.ZodError);
});

test("a query that outlives its transaction is refused", async () => {
  const later = await transaction(async () =>
    [() => db().siteFact.count(), () => execute(sql`SELECT 1`)].map((query) =>
      AsyncResource.bind(async () => query()),
    ),
  );
  for (const query of later) await expect(query()).rejects.toThrow("after its transaction had ended");
});
