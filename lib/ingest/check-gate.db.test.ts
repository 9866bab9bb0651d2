import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { castVote } from "@/lib/review/cast-vote";
import { importLog } from "@/test/runs";
import { at, sarifResult } from "@/test/sarif";
import { checkGate } from "./check-gate";

/** Each line that calls something is a result of the rule with that name. Returns a function that asks its gate. */
async function importCode(lines, branch) {
  const results = lines.flatMap((line, index) => {
    const [, ruleId] = /^(\w+)\(/.exec(line) ?? [];
    const suppressions = line.includes("nosec") ? [{ kind: "inSource" }] : undefined;
    return ruleId ? sarifResult({ ruleId, suppressions, locations: [at("app.py", index + 1)] }) : [];
  });
  const runIds = [];
  await importLog(results, { files: { "app.py": lines.join("\n") }, branch, onRun: (id) => runIds.push(id) });
  return async (failOn) => {
    const { items } = await checkGate(await ownerCaller(), "depot", runIds, { failOn });
    return items.map(({ path, line, rule }) => `${path}:${line} ${rule}`).sort();
  };
}

async function settle(kind, verdict) {
  const { id } = await db().finding.findFirstOrThrow({ where: { kind } });
  await castVote(await ownerCaller(), id, { verdict });
}

const MAIN = ["import os", "system(command)", "loads(body)"];

test("a branch fails for what the default branch lacks, again when its job is repeated, until it is found harmless", async () => {
  await importCode(MAIN, "main");
  const code = [...MAIN, "eval(text)", "exec(text)  # nosec"];
  expect(await (await importCode(code, "feature"))("new")).toEqual(["app.py:4 eval"]);
  const repeated = await importCode(code, "feature");
  expect(await repeated("new")).toEqual(["app.py:4 eval"]);

  await settle("eval", "mitigated");
  expect(await repeated("new")).toEqual([]);
  await settle("exec", "bug");
  expect(await repeated("new")).toEqual(["app.py:5 exec"]);
});

test("a confirmed bug fails each run that reports it, at that run's line, and no run that has fixed it", async () => {
  const main = await importCode(MAIN, "main");
  expect(await main("bug")).toEqual([]);
  await settle("system", "bug");
  await settle("loads", "mitigated");
  const moved = await importCode(["import sys", "import re", ...MAIN], "moved");
  const fixed = await importCode(["import os", "loads(body)"], "fixed");
  expect([await main("bug"), await moved("bug"), await moved("new"), await fixed("bug")]).toEqual([
    ["app.py:2 system"],
    ["app.py:4 system"],
    [],
    [],
  ]);
});

test("a long list comes in pages, and an import with no run does not pass", async () => {
  const owner = await ownerCaller();
  const runIds = [];
  const results = Array.from({ length: 1_001 }, (_, index) =>
    sarifResult({ locations: [at(`${index}.py`, 1)] }),
  );
  await importLog(results, { onRun: (id) => runIds.push(id) });
  const first = await checkGate(owner, "depot", runIds, { failOn: "new" });
  const second = await checkGate(owner, "depot", runIds, { failOn: "new", cursor: first.nextCursor });
  expect([
    new Set([...first.items, ...second.items].map(({ path }) => path)).size,
    second.nextCursor,
  ]).toEqual([1_001, null]);
  await expect(checkGate(owner, "depot", [], { failOn: "new" })).rejects.toThrow("needs a run");
});
