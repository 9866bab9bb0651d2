import { expect, test, vi } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { changeSourceSharing } from "@/lib/projects/change-project";
import { HEAVY_WORK } from "@/lib/projects/heavy-work";
import { viewFinding } from "@/lib/review/view-finding";
import { at, sarifResult } from "@/test/sarif";
import { STRANGER } from "@/test/site";
import { filesDefining, importWithSource } from "@/test/source";
import { listDefinitions, showDefinitions } from "./find-definitions";
import { indexProject } from "./index-source";
import { listCallers } from "./list-callers";
import { readFile } from "./read-file";
import { showCallGraph } from "./show-call-graph";
import { showContext } from "./show-context";
import { showExcerpt } from "./show-excerpt";
import { showUses } from "./show-uses";

const SHIP = `from hold import Hold, LIMIT


def load(crate, count):
    """Loads a crate.

    if this were code, it would be coloured
    """
    hold = Hold()
    order = "load " + crate
    hold.run(order, LIMIT)
    return count
`;

const FILES = {
  "ship.py": SHIP,
  "hold.py": "LIMIT = 3\n\n\nclass Hold:\n    def run(self, order, limit):\n        pass\n",
  "main.py": "from ship import load\n\n\ndef main():\n    load('secret', 1)\n",
};

const region = { startColumn: 5, endColumn: 27, snippet: { text: "another version" } };
const RESULT = sarifResult({
  message: { text: "`order` is not quoted." },
  locations: [at("ship.py", 11, region)],
});

const textOf = ({ lines, firstLine }, { line, start, end }) => lines[line - firstLine].slice(start, end);

test("a result opens on its function in the stored file, with its range underlined and its variable marked", async () => {
  const [id] = await importWithSource([RESULT], FILES);
  const owner = await ownerCaller();
  const { listing, variable } = await viewFinding(owner, id);
  expect([listing.firstLine, listing.lines.length, variable]).toEqual([4, 9, "order"]);
  expect(listing.underlined.map((span) => textOf(listing, span))).toEqual(["hold.run(order, LIMIT)"]);
  expect(listing.uses.map(({ line, kind }) => [line, kind])).toEqual([
    [10, "declared"],
    [11, "passed"],
  ]);

  const chosen = { path: "ship.py", line: 12, name: "count", nth: 0 };
  expect((await showContext(owner, id, { extent: "function", line: 12, chosen })).uses).toMatchObject([
    { line: 4 },
    { line: 12 },
  ]);

  // It starts inside the docstring.
  const { tokens } = (await showExcerpt(owner, id, { path: "ship.py", line: 7, lines: [7, 12] })).listing;
  expect([new Set(tokens[0].map(([, kind]) => kind)).size, tokens.at(-1)[1]]).toEqual([1, [10, "keyword"]]);
});

test("straight after an import, names lead to their definitions, uses and callers", async () => {
  const [id] = await importWithSource([RESULT], FILES);
  const owner = await ownerCaller();
  const [definitions, callers] = await Promise.all([
    listDefinitions(owner, id, { line: "11", column: "11" }),
    listCallers(owner, id, { path: "ship.py", line: "4" }),
  ]);
  expect(definitions).toMatchObject({ items: [{ path: "hold.py", line: 5, name: "run" }], caveat: null });
  expect(callers).toMatchObject({ items: [{ path: "main.py", line: 5 }], isComplete: true });

  const ref = (name, line) => ({ path: "ship.py", line, name, nth: 0 });
  expect((await showDefinitions(owner, id, ref("Hold", 9))).members).toMatchObject([{ name: "run" }]);
  const { inFunction, elsewhere } = await showUses(owner, id, ref("LIMIT", 11));
  expect([inFunction, elsewhere].map((uses) => uses.map(({ path, line }) => `${path}:${line}`))).toEqual([
    ["ship.py:11"],
    ["ship.py:1", "hold.py:1"],
  ]);
  expect((await showCallGraph(owner, id)).graph.nodes.map(({ label }) => label)).toEqual([
    "load",
    "Hold.run",
    "main",
  ]);

  for (const path of ["absent.py", "../ship.py", "ship.py\0.py"])
    await expect(readFile(owner, id, { path })).rejects.toMatchObject({ code: "not_found" });
  await expect(listCallers(owner, id, { line: "4", limit: "1001" })).rejects.toThrow(/^limit: /);
});

test("a public project reveals nothing of a file that no result names, until it shares all its source", async () => {
  const [id] = await importWithSource([RESULT], FILES, { isPublic: true });
  const seen = () =>
    Promise.all([
      filesDefining(STRANGER, id, "ship.py", "run"),
      showDefinitions(STRANGER, id, { name: "main", arity: 0 }).then(({ items }) => items),
      listCallers(STRANGER, id, { line: "4" }).then(({ items }) => items),
      showUses(STRANGER, id, { path: "ship.py", line: 4, name: "load", nth: 0 }).then(
        (uses) => uses.elsewhere,
      ),
      readFile(STRANGER, id, { path: "main.py" }).then(Array.of, () => []),
      showExcerpt(STRANGER, id, { path: "main.py", line: 5 }).then(Array.of, () => []),
    ]);
  expect(await readFile(STRANGER, id, {})).toBe(SHIP);
  expect((await seen()).flat()).toEqual([]);
  expect((await showCallGraph(STRANGER, id)).caveat).toContain("only the files that results name");

  await changeSourceSharing(await ownerCaller(), "depot", { sharesAllSource: "on" });
  expect((await seen()).map(({ length }) => length > 0)).toEqual(Array(6).fill(true));
});

test("much source is indexed in another process, and a later run has only its changed files indexed", async () => {
  await importWithSource([RESULT], FILES);
  const { id: projectId } = await db().project.findFirstOrThrow();
  const limit = vi.spyOn(HEAVY_WORK.index, "mostInPlace", "get").mockReturnValue(0);
  await indexProject(projectId);
  limit.mockRestore();
  expect(await db().sourceOutline.updateMany({ data: { keys: ["old"] } })).toEqual({ count: 3 });

  await importWithSource([RESULT], { ...FILES, "main.py": "import ship\n" });
  await indexProject(projectId);
  const outlines = await db().sourceOutline.findMany();
  expect(outlines.map(({ keys }) => keys.includes("old")).sort()).toEqual([false, true, true]);
});

test("uses beyond the shown lines are listed, and a long line is cut only after its flagged range", async () => {
  const long = `    run(${"0, ".repeat(3_000)}command${", 0".repeat(3_000)})`;
  const column = long.indexOf("command") + 1;
  const result = sarifResult({
    locations: [at("a.py", 302, { startColumn: column, endColumn: column + 7 })],
  });
  const [id] = await importWithSource([result], {
    "a.py": `def f(command):\n${"    pass\n".repeat(300)}${long}\n`,
  });
  const { listing } = await viewFinding(await ownerCaller(), id);
  expect([listing.firstLine, listing.uses.map(({ line }) => line)]).toEqual([102, [1, 302]]);
  expect([textOf(listing, listing.underlined[0]), listing.lines.at(-1).at(-1)]).toEqual(["command", "…"]);
});
