// Each folder in test/releases holds one site as that release left it: its embedded data, and its backup of the same.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { afterEach, describe, expect, test, vi } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { findFinding } from "@/lib/db/findings/findings";
import { enqueueDueWork } from "@/lib/jobs/due-work";
import { viewPublication } from "@/lib/report/view-publication";
import { castVote } from "@/lib/review/cast-vote";
import { waitingJobs } from "@/test/jobs";
import { expectReproduced } from "@/test/publications";
import {
  hasPostgresServer,
  linesOf,
  moveIntoUnusedSite,
  moveTo,
  onThatSite,
  scratchFolder,
} from "@/test/scratch-sites";
import { restoreBackup } from "./backup/restore-backup";
import { writeBackup } from "./backup/write-backup";

const RELEASES = "test/releases";

afterEach(vi.unstubAllEnvs);

function tablesIn(backup) {
  const tables = {};
  let rows = [];
  for (const line of linesOf(backup).map((text) => JSON.parse(text))) {
    if (!Array.isArray(line)) rows.push(line);
    else if (line[0] === "table") tables[line[1]] = rows = [];
  }
  // A row starts with its key.
  for (const table of Object.values(tables))
    table.sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
  return tables;
}

/** 0.1.0 kept a file's text in its row. */
function withTextsInFiles(tables) {
  const textOf = ({ projectId, digest }) =>
    tables.SourceText.find((text) => text.projectId === projectId && text.digest === digest).text;
  return { ...tables, SourceFile: tables.SourceFile.map((file) => ({ ...file, text: textOf(file) })) };
}

/** Later versions may add tables and columns, and must keep every value. */
const expectWhole = (released) =>
  onThatSite(async () => {
    const file = path.join(scratchFolder(), "site.backup");
    await writeBackup(file);
    expect(withTextsInFiles(tablesIn(file))).toMatchObject(released);

    expect((await viewPublication(released.Publication[0].id)).report).toEqual(
      released.Publication[0].report,
    );
    await expectReproduced(released.Publication[0].id);
    const { id } = released.Finding.find(({ status }) => status === "unreviewed");
    await castVote(await ownerCaller(), id, { verdict: "bug" });
    expect(await findFinding(id)).toMatchObject({ status: "expert", verdict: "bug" });
    await enqueueDueWork();
    expect(await waitingJobs("recompute")).toBeGreaterThanOrEqual(released.Project.length);
  });

describe.each(fs.readdirSync(RELEASES))("release %s", (version) => {
  const backup = path.join(RELEASES, version, "site.backup");

  test("its backup opens whole, with writes to GitHub held", async () => {
    await moveIntoUnusedSite();
    await restoreBackup(backup);
    const { Tracker, ...others } = tablesIn(backup);
    await expectWhole({ ...others, Tracker: Tracker.map(({ name }) => ({ name, isHeld: true })) });
  });

  test.skipIf(hasPostgresServer)("its data folder opens whole", async () => {
    const dataDir = scratchFolder();
    const input = zlib.brotliDecompressSync(
      fs.readFileSync(path.join(RELEASES, version, "data-folder.tar.br")),
    );
    execFileSync("tar", ["-xf", "-", "-C", dataDir], { input });
    moveTo({ DATABASE_URL: "", VETBOARD_DATA_DIR: dataDir });
    await expectWhole(tablesIn(backup));
  });
});
