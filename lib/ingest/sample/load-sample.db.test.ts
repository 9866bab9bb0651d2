import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { insertLocalReviewer } from "@/lib/db/people/reviewers";
import { deleteProject, findProject } from "@/lib/db/projects/projects";
import { findSourceFiles, localCheckout } from "@/lib/db/source/source-files";
import { nextToReview } from "@/lib/review/next-finding";
import { samplePatterns } from "@/lib/review/practice/patterns";
import { skipFinding } from "@/lib/review/skip-finding";
import { showContext } from "@/lib/review/source/show-context";
import { findingsOf, makeProject } from "@/test/site";
import { filesDefining } from "@/test/source";
import { loadSample } from "./load-sample";

test("the sample holds every pattern, a finished audit and findings in every status", async () => {
  const slug = await loadSample(await ownerCaller());
  const findings = await findingsOf(slug);
  expect(await findProject({ slug })).toMatchObject({
    slug: "sample",
    isSample: true,
    isPublic: false,
    model: { audited: 30 },
  });
  expect(findings.map(({ snippet }) => snippet)).toEqual(
    expect.arrayContaining(samplePatterns().map(({ code }) => `${code}\n`)),
  );
  expect(new Set(findings.map(({ status }) => status)).size).toBe(6);
  for (const { snippet, startLine, flaggedLine, kind } of findings.filter(({ tool }) => tool === "sample")) {
    expect(kind).not.toBeNull();
    expect(snippet.split("\n")[flaggedLine - startLine]).toMatch(/crate|seal|city|beacon|bay|load|ship|crew/);
  }
  const { _min, _max } = await db().vote.aggregate({ _min: { firstAt: true }, _max: { firstAt: true } });
  expect(Date.now() - _min.firstAt).toBeGreaterThan(28 * 86_400_000);
  expect(Date.now() - _max.firstAt).toBeLessThan(600_000);
});

test("the list and the owner's queue start with the SARIF log's findings, whose places are exact", async () => {
  const owner = await ownerCaller();
  const slug = await loadSample(owner);
  const findings = (await findingsOf(slug)).slice(0, 6);
  expect((await nextToReview(owner, slug, {})).id).toBe(findings[0].id);
  expect(findings.map(({ path }) => extname(path))).toEqual([".py", ".c", ".ts", ".py", ".c", ".ts"]);
  for (const finding of findings)
    expect(finding).toMatchObject({ hasSource: true, ruleHelpMarkdown: expect.stringContaining("## ") });

  const regions = [];
  JSON.parse(readFileSync(`${import.meta.dirname}/module/results.sarif`, "utf8"), (key, value) => {
    if (key === "physicalLocation") regions.push({ path: value.artifactLocation.uri, ...value.region });
    return value;
  });
  const checkout = localCheckout(findings[0].projectId, findings[0].localSource);
  // No result names the macros' header, or the entry point above the shell command.
  const files = await findSourceFiles(checkout, [
    "gate/checks.h",
    "office/web.py",
    ...regions.map(({ path }) => path),
  ]);
  expect([...files.keys()]).toEqual(expect.arrayContaining(["gate/checks.h", "office/web.py"]));
  expect(
    regions.map(({ path, startLine, startColumn, endColumn }) =>
      files
        .get(path)
        .split("\n")
        [startLine - 1].slice(startColumn - 1, endColumn - 1),
    ),
  ).toEqual(regions.map(({ snippet }) => snippet.text));
});

test("the Go loops start with the whole files, whose context and callees open offline", async () => {
  const owner = await ownerCaller();
  const slug = await loadSample(owner);
  const views = [];
  for (let turn = 0; turn < 4; turn++) {
    views.push(await nextToReview(owner, slug, { tool: "sample" }));
    await skipFinding(owner, views[turn].id, {});
  }
  expect(views.map(({ repository, goVersion }) => [repository, goVersion])).toEqual(
    Array(4).fill(["example/harbor", "1.21"]),
  );
  const [planner, , loader, invoice] = views;
  expect(planner.graphs[0].nodes.length).toBeGreaterThan(25);
  expect(
    JSON.stringify(await showContext(owner, planner.id, { extent: "function", line: planner.flaggedLine })),
  ).toContain("NextShip");
  for (const { snippet } of (await findingsOf(slug)).filter(({ goVersion }) => goVersion)) {
    expect(snippet).toMatch(/^\tfor .*\n(\t\t.*\n)+\t}\n$/);
  }

  const callees = ({ id, path }, name) => filesDefining(owner, id, path, name);
  expect(await callees(planner, "fits")).toEqual(["dispatch/planner.go"]);
  expect(await callees(invoice, "dailyRate")).toEqual(["billing/rates.go"]);
  expect(await callees(invoice, "DaysHeld")).toEqual(["stock/crate.go"]);
  expect(await callees(loader, "Add")).toEqual(["metrics/scale.go"]);
});

test("only the owner loads it, once, beside a real project and real names", async () => {
  const { owner, member } = await makeProject({ slug: "sample" });
  await expect(loadSample(await member("keeper", "maintainer"))).rejects.toMatchObject({ code: "forbidden" });
  expect(await Promise.all([loadSample(owner), loadSample(owner)])).toEqual(["sample-2", "sample-2"]);
  expect(await findingsOf("sample")).toHaveLength(3);
  expect(await insertLocalReviewer("simulated-reviewer-1")).toMatchObject({ isSimulated: false });

  await deleteProject((await findProject({ slug: "sample-2" })).id);
  await loadSample(owner);
  expect(await db().reviewer.count({ where: { isSimulated: true } })).toBe(10);
});
