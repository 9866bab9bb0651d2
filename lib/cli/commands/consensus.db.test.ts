import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";

const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "consensus-"));
afterAll(() => fs.rmSync(cwd, { recursive: true }));

const VOTES = "item,reviewer,label\na,r1,cat\na,r2,cat\nb,r1,dog\nb,r2,dog\nb,r3,cat\n";

function consensus(args, files = {}, input = "") {
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(cwd, name), text);
  const env = { ...process.env, VETBOARD_DATA_DIR: path.join(cwd, "data") };
  const command = [path.resolve("bin/vetboard.js"), "consensus", ...args];
  return spawnSync(process.execPath, command, { cwd, env, input, encoding: "utf8" });
}

test("it labels any votes, from a spreadsheet or standard input alike, and makes no database", () => {
  const plain = consensus(["-"], {}, VOTES);
  expect(plain).toMatchObject({ status: 0, stderr: "" });
  expect(plain.stdout).toMatch(/^item,label,confidence\na,cat,0\.\d{4}\nb,dog,0\.\d{4}\n$/);
  const saved =
    "\uFEFFPet survey;;\r\n\r\nLabel;Worker;TASK\r\ncat;r3;b\r\n;;\r\ndog;r2;b\r\ndog;r1;b\r\ncat;r2;a\r\ncat;r1;a\r\n";
  expect(consensus(["saved.csv"], { "saved.csv": saved }).stdout).toBe(plain.stdout);
  expect(fs.existsSync(path.join(cwd, "data"))).toBe(false);
});

test("gold overrides the votes", () => {
  const files = { "votes.csv": VOTES, "truth.csv": "item,label\nb,cat\n" };
  expect(consensus(["votes.csv", "--gold", "truth.csv"], files).stdout).toContain("b,cat,1.0000\n");
});

test("signed labels come out as they went in, formulas do not, and lookalikes are pointed out", () => {
  const signed = consensus(["-"], {}, "item,reviewer,label\n=A1,r1,-1\nb,r1,+1\n");
  expect(signed).toMatchObject({ stderr: "", stdout: expect.stringMatching(/\n'=A1,-1,.*\nb,\+1,/) });
  const typed = consensus(
    ["-"],
    {},
    "item,reviewer,label\na,r1,caf\u00e9\na,r2,cafe\u0301\nb,r1,Caf\u00e9.\n",
  );
  expect(typed.stderr).toMatch(/^The labels "Café\." and "café" count as different\./);
});

test("blank labels are skipped, and so is NA once the labels are named", () => {
  const votes = "item,reviewer,label\na,r1,cat\na,r2,NA\na,r3,NA\nb,r1,\n";
  expect(consensus(["-"], {}, votes).stderr).toMatch(
    /Skipped 1 row.*"NA" counts as a label.*1 item\(s\) have no vote/s,
  );
  expect(consensus(["-", "--labels", "cat,dog"], {}, votes)).toMatchObject({
    stdout: expect.stringMatching(/^item,label,confidence\na,cat,[\d.]+\n$/),
    stderr: expect.stringContaining("Skipped 3 row"),
  });
  expect(consensus(["-", "--labels", "cat,NA"], {}, votes).stdout).toContain("a,NA,");
  expect(consensus(["-", "--labels", "dog"], {}, votes.replaceAll("NA", "none")).stdout).toContain("a,none,");
});

test("--estimate gives a label's share, narrowed by the votes", () => {
  const truth = Array.from({ length: 400 }, (_, item) => `${item},${item % 4 === 0 ? "cat" : "dog"}\n`);
  const votesOf = (rows) =>
    `item,label,reviewer\n${["r1", "r2"].flatMap((name) => rows.map((row) => row.replace("\n", `,${name}\n`))).join("")}`;
  const auditOf = (size) => ({ "audit.csv": `item,label\n${truth.slice(0, size).join("")}` });
  const estimate = (label, votes, size = 41) =>
    consensus(["-", "--audit", "audit.csv", "--estimate", label], auditOf(size), votes);
  const plain = JSON.parse(estimate("cat", votesOf(truth.map((row) => row.replace("cat", "dog")))).stdout);
  const narrowed = JSON.parse(estimate("cat", votesOf(truth)).stdout);
  expect(plain).toEqual({
    estimate: expect.closeTo(11 / 41),
    low: expect.closeTo(0.162),
    high: expect.closeTo(0.411),
  });
  expect(narrowed).toEqual({
    estimate: expect.closeTo(0.25),
    low: expect.closeTo(0.22, 1),
    high: expect.closeTo(0.28, 1),
  });
  expect(estimate("Cat", votesOf(truth))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("labels are: cat, dog"),
  });
  expect(estimate("cat", votesOf(truth), 7)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("needs 3 more"),
  });
});

test.each([
  [["absent.csv"], 1, /absent\.csv: .*no such file/],
  [["bad.csv"], 1, /bad\.csv: Line 2 has no reviewer/],
  [["bad.csv", "--columns", "a,b"], 2, /three different columns/],
  [["bad.csv", "--estimate", "cat"], 2, /needs --audit/],
  [[], 2, /votes\.csv/],
])("bad input %j names its cause", (args, status, cause) => {
  const result = consensus(args, { "bad.csv": "item,reviewer,label\na,,cat\n" });
  expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(cause) });
});
