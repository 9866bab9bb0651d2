import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { expect, onTestFinished } from "vitest";
import { commandsFor } from "@/lib/report/published-tables";
import { downloadTable, viewPublication } from "@/lib/report/view-publication";

export const tableOf = async (id, name) => (await downloadTable(id, name)).text;
export const rowsOf = async (id, name) => parse(await tableOf(id, name), { columns: true });

export const rounded = (value) =>
  JSON.parse(JSON.stringify(value), (_, cell) => (typeof cell === "number" ? Number(cell.toFixed(6)) : cell));

/** Does what the published page tells its reader to do. Returns how many crowd verdicts it compared. */
export async function expectReproduced(id) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "published-"));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  const { report, tables } = await viewPublication(id);
  for (const name of tables) fs.writeFileSync(path.join(cwd, name), await tableOf(id, name));
  const run = (line) =>
    execFileSync(process.execPath, [path.resolve("bin/vetboard.js"), ...line.split(" ")], {
      cwd,
      encoding: "utf8",
    });

  const commands = commandsFor(tables);
  const { counts, bugs, buggyLoops, agreement, calibration } = report;
  expect(rounded(JSON.parse(run(commands.figures)))).toEqual(
    rounded({ counts, bugs, buggyLoops, agreement, calibration }),
  );

  const findings = await rowsOf(id, "findings.csv");
  const byCrowd = findings
    .filter(({ status }) => ["open", "contested", "crowd"].includes(status))
    .map(({ item, verdict, confidence }) => ({ item, label: verdict, confidence }));
  expect(parse(run(commands.verdicts), { columns: true })).toEqual(expect.arrayContaining(byCrowd));

  const [rule] = report.breakdowns.find(({ dimension }) => dimension === "kind").rows;
  if (rule.precision) {
    const rows = findings.filter(({ tool, kind }) => tool === rule.tool && kind === rule.value);
    fs.writeFileSync(path.join(cwd, "findings.csv"), stringify(rows, { header: true }));
    expect(rounded(JSON.parse(run(commands.figures)).bugs)).toEqual(rounded(rule.precision));
  }
  return byCrowd.length;
}
