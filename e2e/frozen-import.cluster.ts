import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { db } from "@/lib/db/engine/client";
import { connection } from "@/lib/db/engine/connection";
import { at, sarifLog, sarifResult } from "@/test/sarif";
import { runCommand, spawnCommand } from "./support/process";

const RESULTS = 1_000;

// So that the import is still running when it is seen to have begun.
const SLOW_DOWN = `
  CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.5); RETURN NULL; END';
  CREATE TRIGGER dawdle BEFORE INSERT ON "Finding" EXECUTE FUNCTION dawdle()`;

test("an import that freezes and wakes after another has taken over doubles nothing, and fails", {
  timeout: 180_000,
}, async () => {
  await connection().pool.query(SLOW_DOWN);
  const results = Array.from({ length: RESULTS }, (_, index) =>
    sarifResult({ locations: [at(`file${index}.py`, 1)] }),
  );
  const input = JSON.stringify(sarifLog(results));
  const frozen = spawnCommand(["import", "-"], {});
  onTestFinished(() => void frozen.kill("SIGKILL"));
  frozen.stdin.end(input);
  await expect.poll(() => db().finding.count(), { timeout: 30_000 }).toBeGreaterThan(0);
  frozen.kill("SIGSTOP");

  expect(await runCommand(["import", "-"], { input })).toMatchObject({ code: 0 });
  frozen.kill("SIGCONT");
  expect(await Promise.all([text(frozen.stderr), once(frozen, "exit")])).toEqual([
    expect.stringContaining("another took over its work"),
    [1, null],
  ]);
  expect(await db().finding.count()).toBe(RESULTS);
});
