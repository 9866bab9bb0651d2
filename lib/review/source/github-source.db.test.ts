import { expect, test } from "vitest";
import { allowPrivateRepositories, changeSourceSharing } from "@/lib/projects/change-project";
import { CRATES, makeDepot } from "@/test/depot";
import { github } from "@/test/github";
import { COMMIT } from "@/test/issues";
import { STRANGER } from "@/test/site";
import { filesDefining } from "@/test/source";
import { showDefinitions } from "./find-definitions";
import { listCallers } from "./list-callers";
import { loadSource } from "./load-source";
import { readFile } from "./read-file";
import { showExcerpt } from "./show-excerpt";

const OWN = "stock/crates.go";
const CALLING = `${CRATES}\nfunc more(c *Crate, target any) {\n\tweigh(c)\n\tledger.Record(c)\n\ttarget.Add(c)\n}\n`;

const makeScene = ({ files = {}, ...options } = {}) =>
  makeDepot({ files: { [OWN]: CALLING, ...files }, ...options });
const lookUp = (caller, id, name) => showDefinitions(caller, id, { path: OWN, line: 1, name, nth: 0 });

test("a function in the same file needs no further request, and has its parameter marked", async () => {
  const { id, voter } = await makeScene();
  await loadSource(voter, id);
  const [{ path, line, startLine, endLine }] = (await lookUp(voter, id, "shelve")).items;
  expect(
    await showExcerpt(voter, id, { path, line, lines: [startLine, endLine], argumentIndexes: [0] }),
  ).toMatchObject({
    url: `${github.url}/example/depot/blob/${COMMIT}/stock/crates.go#L16-L18`,
    parameters: ["item"],
    listing: { firstLine: 16, uses: expect.arrayContaining([expect.objectContaining({ line: 17 })]) },
  });
  expect(github.requests).toHaveLength(1);
});

test("its package and its imports are fetched once, without tests, and callers are said to be incomplete", async () => {
  const { id, voter } = await makeScene();
  expect(await filesDefining(voter, id, OWN, "weigh")).toEqual(["stock/weigh.go"]);
  expect(JSON.stringify(github.requests)).not.toMatch(/_test/);
  github.requests.length = 0;
  expect(await filesDefining(voter, id, OWN, "Record")).toEqual(["ledger/ledger.go"]);
  expect(await filesDefining(voter, id, OWN, "Println")).toEqual([]);
  const byLabel = await showDefinitions(voter, id, { name: "Add", arity: 1 });
  expect(byLabel.items.map(({ path }) => path).sort()).toEqual(["ledger/ledger.go", "stock/weigh.go"]);
  expect(await listCallers(voter, id, { line: "16" })).toMatchObject({
    items: [{ line: 11, within: { name: "Restock" } }],
    caveat: expect.stringContaining("callers and uses may be missing"),
  });
  expect(github.requests).toEqual([]);
});

test("code from before modules finds its own packages, and a callee's calls are looked up from its file", async () => {
  const { id, voter } = await makeScene({
    files: {
      "go.mod": null,
      [OWN]: CALLING.replace("example.org", "github.com/example"),
      "ledger/ledger.go": "package ledger\n\nfunc Record(entry any) { weigh(entry) }\n",
      "ledger/weigh.go": "package ledger\n\nfunc weigh(e any) {}\n",
    },
  });
  expect(await filesDefining(voter, id, OWN, "Record")).toEqual(["ledger/ledger.go"]);
  expect(await filesDefining(voter, id, "ledger/ledger.go", "weigh")).toEqual(["ledger/weigh.go"]);
});

test("a stranger gets what is stored, and causes no request", async () => {
  const { id, voter } = await makeScene();
  await loadSource(voter, id);
  expect(await filesDefining(STRANGER, id, OWN, "shelve")).toEqual([OWN]);
  expect((await lookUp(STRANGER, id, "weigh")).caveat).toMatch(/^Sign in/);
  expect(github.requests).toHaveLength(1);
});

test("a rate limit ends the search at once, and is named", async () => {
  const { id, voter } = await makeScene();
  github.fail("secondaryLimit", { after: 1 });
  expect(await lookUp(voter, id, "weigh")).toMatchObject({
    items: [],
    caveat: expect.stringMatching(/rate limit/),
  });
  expect(github.requests).toHaveLength(2);
});

test("of a private repository, a public project shows nothing, then the named file, and then only code", async () => {
  const { id, voter, owner, slug } = await makeScene({ isPrivate: true, files: { ".env": "KEY=1\n" } });
  expect(await lookUp(voter, id, "shelve")).toMatchObject({
    items: [],
    caveat: expect.stringMatching(/private/),
  });

  await allowPrivateRepositories(owner, slug, { repositories: "example/depot" });
  expect(await readFile(voter, id, {})).toBe(CALLING);
  await expect(readFile(voter, id, { path: "stock/weigh.go" })).rejects.toThrow(
    "only the files that results name",
  );
  expect(await filesDefining(voter, id, OWN, "weigh")).toEqual([]);

  await changeSourceSharing(owner, slug, { sharesAllSource: "on" });
  expect(await filesDefining(voter, id, OWN, "weigh")).toEqual(["stock/weigh.go"]);
  await expect(readFile(voter, id, { path: ".env" })).rejects.toMatchObject({ code: "not_found" });
});
