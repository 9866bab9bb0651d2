import { expect, test } from "vitest";
import { db, leanTransaction } from "./client";
import { prepared } from "./prepared";

const insert = () => prepared`INSERT INTO "SiteFact" (name, value) VALUES ('colour', 'green')`;

test("a lean transaction that fails keeps nothing, even if the failure was swallowed", async () => {
  await expect(leanTransaction(() => insert().then(insert))).rejects.toThrow(/duplicate/);
  const swallowing = () => insert().then(() => insert().catch(() => {}));
  await expect(leanTransaction(swallowing)).rejects.toThrow(/rolled back/);
  await expect(leanTransaction(() => insert().then(() => db().siteFact.count()))).rejects.toThrow(/prepared/);
  expect(await db().siteFact.count()).toBe(0);

  await leanTransaction(insert);
  expect(await db().siteFact.count()).toBe(1);
});
