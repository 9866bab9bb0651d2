import { expect, test, vi } from "vitest";
import { allowPrivateRepositories } from "@/lib/projects/change-project";
import { viewFinding } from "@/lib/review/view-finding";
import { CRATES, makeDepot } from "@/test/depot";
import { github, HOURS, pass } from "@/test/github";
import { COMMIT } from "@/test/issues";
import { STRANGER } from "@/test/site";
import { loadSource } from "./load-source";
import { showContext } from "./show-context";

const textOf = ({ lines, firstLine }, { line, start, end }) => lines[line - firstLine].slice(start, end);

test("the file and go.mod come in one request, and then serve everyone", async () => {
  const { id, voter } = await makeDepot();
  expect(await loadSource(voter, id)).toMatchObject({
    view: { goVersion: "1.16" },
    file: { lineCount: 18, hasFunction: true },
    problem: null,
  });
  expect(await loadSource(STRANGER, id)).toMatchObject({ view: null, file: { lineCount: 18 } });
  await showContext(STRANGER, id, { extent: "file", line: 11 });
  expect(github.requests).toHaveLength(1);
});

test.each([
  ["tabs", CRATES],
  ["CRLF", CRATES.replaceAll("\n", "\r\n")],
])("the loop expands to its function and its file, with the marks in place (%s)", async (_name, text) => {
  const { id, voter } = await makeDepot({ files: { "stock/crates.go": text } });
  const around = await showContext(voter, id, { extent: "function", line: 11 });
  expect([around.firstLine, around.lines]).toEqual([9, CRATES.split("\n").slice(8, 14)]);
  const whole = await showContext(voter, id, { extent: "file", line: 11 });
  expect(`${whole.lines.join("\n")}\n`).toBe(CRATES);
  for (const listing of [around, whole]) {
    expect(listing.uses.map((use) => [use.line, textOf(listing, use)])).toContainEqual([
      11,
      expect.stringMatching(/^&?crate$/),
    ]);
    expect(listing.carriers.map((call) => textOf(listing, call))).toEqual(["shelve"]);
  }
});

test.each([
  ["the nearest go.mod", { "stock/go.mod": "module example.org/stock\n\ngo 1.22.1\n" }, "1.22.1", true],
  ["the file's build constraint", { "stock/crates.go": `//go:build go1.22\n\n${CRATES}` }, "1.22", true],
  ["no go.mod", { "go.mod": null }, null, false],
])("the Go version comes from %s", async (_name, files, goVersion, hasPerIterationVariables) => {
  const { id, voter } = await makeDepot({ files });
  await loadSource(voter, id);
  expect(await viewFinding(voter, id)).toMatchObject({ goVersion, hasPerIterationVariables });
});

test("an issue with no snippet gets its loop from the file", async () => {
  const link = `https://github.com/example/depot/blob/${COMMIT}/stock/crates.go#L10-L12`;
  const { id, voter } = await makeDepot({ issue: { body: `Found an issue at ${link}` } });
  expect((await viewFinding(voter, id)).listing.lines).toEqual([]);
  const { view } = await loadSource(voter, id);
  expect(view).toMatchObject({ variable: "crate", variableInferred: true, listing: { firstLine: 10 } });
  expect(view.listing.lines.map((line) => line.trim())).toEqual([
    "for _, crate := range crates {",
    "shelve(&crate)",
    "}",
  ]);
});

test("a stranger causes no request, and is told to sign in", async () => {
  const { id } = await makeDepot();
  expect((await loadSource(STRANGER, id)).problem).toMatch(/^Sign in/);
  await expect(showContext(STRANGER, id, { extent: "file", line: 11 })).rejects.toThrow(/^Sign in/);
  expect(github.requests).toEqual([]);
});

test.each([
  ["no token", () => vi.stubEnv("GITHUB_TOKEN", ""), /no GITHUB_TOKEN/],
  ["a deleted repository", (repository) => repository.remove(), /was deleted, or is private/],
  ["a missing file", (repository) => repository.files.clear(), /no such file at that commit/],
  [
    "a binary file",
    (repository) => repository.addFiles(COMMIT, { "stock/crates.go": Buffer.of(0) }),
    /no such file/,
  ],
  [
    "a huge file",
    (repository) => repository.addFiles(COMMIT, { "stock/crates.go": "\n".repeat(6e5) }),
    /too large/,
  ],
])("%s leaves the snippet, and says why there is no more", async (_name, arrange, problem) => {
  const { id, voter, repository } = await makeDepot();
  arrange(repository);
  expect(await loadSource(voter, id)).toEqual({
    view: null,
    file: null,
    problem: expect.stringMatching(problem),
    mayPass: false,
  });
  expect((await viewFinding(voter, id)).listing.lines).toHaveLength(3);
});

test.each([
  ["primaryLimit", /rate limit is reached until/],
  ["badGateway", /no usable answer/],
  ["partialData", /no usable answer/],
])("%s is explained, and not remembered as a missing file", async (failure, problem) => {
  const { id, voter } = await makeDepot();
  github.fail(failure);
  expect(await loadSource(voter, id)).toMatchObject({
    problem: expect.stringMatching(problem),
    mayPass: true,
  });
  pass(1 * HOURS);
  expect((await loadSource(voter, id)).problem).toBeNull();
});

test("a private repository reads as a deleted one until the owner allows it", async () => {
  const { id, voter, owner, slug } = await makeDepot({ isPrivate: true });
  expect((await loadSource(voter, id)).problem).toMatch(/was deleted, or is private/);
  await allowPrivateRepositories(owner, slug, { repositories: "Example/Depot" });
  expect((await loadSource(voter, id)).file).toMatchObject({ lineCount: 18 });
});

test("a renamed repository is followed", async () => {
  const { id, voter, repository } = await makeDepot();
  repository.rename("example/warehouse");
  expect((await loadSource(voter, id)).problem).toBeNull();
});
