import { expect, test } from "vitest";
import { findAudit } from "@/lib/db/findings/audit";
import { getProject, updateProject } from "@/lib/db/projects/projects";
import { browseFindings } from "@/lib/review/list-findings";
import { restIssues } from "@/test/issues";
import { at, sarifLog, sarifResult } from "@/test/sarif";
import { importInto, makeProject } from "@/test/site";
import { changeSourceSharing, changeVisibility } from "./change-project";
import { adoptAllPathRules } from "./path-rules";
import { viewChanges } from "./view-changes";
import { viewSettings } from "./view-settings";

test("sharing all source is confirmed apart from going public, is logged, and ends with going private", async () => {
  const { slug, owner } = await makeProject({ isPublic: true });
  const shares = async () => (await viewSettings(owner, slug)).sharesAllSource;
  const share = () => changeSourceSharing(owner, slug, { sharesAllSource: "true" });
  expect(await shares()).toBe(false);
  await share();
  await changeVisibility(owner, slug, { description: "New", visibility: "public" });
  expect(await shares()).toBe(true);
  await changeVisibility(owner, slug, { description: "", visibility: "private" });
  await expect(share()).rejects.toThrow("Make it public first");
  expect(await shares()).toBe(false);
  const { changes } = await viewChanges(owner, slug, {});
  expect(changes.filter(({ setting }) => setting === "sharesAllSource").map(({ after }) => after)).toEqual([
    "false",
    "true",
  ]);
});

test("an older project keeps its scope, also in later imports, until a maintainer opts in", async () => {
  const { slug, project, owner } = await makeProject({ issues: restIssues(1) });
  await updateProject(project.id, { hasGoPathsOnly: true, includesVendored: true });
  const results = ["a.py", "tests/a.py", "tests/a.py", "node_modules/a.js"].map((path, index) =>
    sarifResult({ locations: [at(path, index + 1)] }),
  );
  await importInto(slug, JSON.stringify(sarifLog(results)));
  const scope = async () => ({
    wouldLeave: (await viewSettings(owner, slug)).wouldLeaveScope,
    listed: (await browseFindings(owner, slug, { inScope: "true" })).total,
    vendored: (await browseFindings(owner, slug, { vendored: "true" })).total,
    audited: (await findAudit(await getProject(project.id))).length,
  });
  expect(await scope()).toEqual({ wouldLeave: 2, listed: 5, vendored: 0, audited: 5 });
  await adoptAllPathRules(owner, slug);
  expect(await scope()).toEqual({ wouldLeave: null, listed: 3, vendored: 1, audited: 3 });
});
