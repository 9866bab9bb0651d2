// The command as a CI job runs it: with a token, and with no database.
import fs from "node:fs";
import path from "node:path";
import { createCiToken } from "@/lib/accounts/api-tokens";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { castVote } from "@/lib/review/cast-vote";
import { at, sarifLog, sarifResult } from "@/test/sarif";
import { expect, test } from "./support/fixtures";
import { runCommand } from "./support/process";

const logOf = (...places) =>
  JSON.stringify(
    sarifLog(places.map(([ruleId, line]) => sarifResult({ ruleId, locations: [at("app.py", line)] }))),
  );

test("a job sends its run and the source that is lacking, is gated, and takes verdicts back", async ({
  baseURL,
}, testInfo) => {
  const owner = await ownerCaller();
  const cwd = testInfo.outputPath("depot");
  const dataDir = testInfo.outputPath("data");
  const env = { VETBOARD_TOKEN: await createCiToken(owner, "ci", "depot"), VETBOARD_DATA_DIR: dataDir };
  const job = (line, input = "") =>
    runCommand([...line.split(" "), "--server", baseURL], { env, cwd, input });
  const write = (name, text) => fs.writeFileSync(path.join(cwd, name), text);
  fs.mkdirSync(cwd);
  write("app.py", "import os\r\nos.system(command)\r\n");
  write("other.py", "other()\n");

  expect(await job("import - --source . --branch main", logOf(["shell", 2]))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("1 created"),
    stderr: "Sending 2 of 2 source file(s).\n",
  });
  await castVote(owner, (await db().finding.findFirstOrThrow()).id, {
    verdict: "mitigated",
    reason: "Private words",
  });

  write("app.py", "import os\nos.system(command)\neval(text)\n");
  write("it's-é.sarif", logOf(["shell", 2], ["eval", 3]));
  const gated = await job("import it's-é.sarif --source . --branch a&b --fail-on new");
  const { id } = await db().finding.findFirstOrThrow({ where: { kind: "eval" } });
  expect(gated).toMatchObject({
    code: 3,
    stdout: expect.stringContaining(`\napp.py:3 eval ${baseURL}/p/depot/findings/${id}?branch=a%26b\n`),
    stderr: expect.stringContaining("Sending 1 of 2"),
  });

  const exported = await job("export --format code-scanning --branch a&b");
  const { results } = JSON.parse(exported.stdout).runs[0];
  expect(results.map(({ ruleId, suppressions }) => [ruleId, suppressions.length])).toEqual([
    ["shell", 1],
    ["eval", 0],
  ]);
  expect(exported.stdout).not.toMatch(/os\.system|Private words/);
  expect(await job("export")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("limited to CI"),
  });

  // A failed import outranks the gate.
  write("damaged.sarif", '{"runs": [');
  const repeated = await job(
    "import it's-é.sarif damaged.sarif --source . --branch a&b --fail-on new --json",
  );
  expect([repeated.code, JSON.parse(repeated.stdout)]).toMatchObject([
    1,
    { failed: [{ item: expect.stringContaining("damaged.sarif") }], gate: { findings: [{ id }] } },
  ]);

  write("app.py", "import os\n");
  const clean = await job("import - --source . --branch main --fail-on bug", logOf());
  expect(clean).toMatchObject({ code: 0, stdout: expect.stringContaining("(1 fixed)") });
  expect(fs.existsSync(dataDir)).toBe(false);
});
