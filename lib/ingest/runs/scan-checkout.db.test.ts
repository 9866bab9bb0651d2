import { expect, it } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { findProject } from "@/lib/db/projects/projects";
import { castVote } from "@/lib/review/cast-vote";
import { showContext } from "@/lib/review/source/show-context";
import { BUGGY, goMod, makeCheckout } from "@/test/checkouts";
import { findingsOf, makeProject } from "@/test/site";
import { filesDefining } from "@/test/source";
import { scanCheckout } from "./scan-checkout";

const scan = async (folder, options = {}) =>
  scanCheckout(await ownerCaller(), { slug: "depot", confirmsPublic: false }, { folder, ...options });

it.each([
  ["in git", true],
  ["outside git", false],
])("keeps a finding and its vote when its lines move, %s", async (_, usesGit) => {
  const checkout = makeCheckout({ "go.mod": goMod(), "a.go": BUGGY });
  if (usesGit) checkout.commit();
  expect(await scan(checkout.folder)).toMatchObject({ created: 1, failed: [] });
  const [{ id, revision }] = await findingsOf("depot");
  await castVote(await ownerCaller(), id, { verdict: "bug" });
  expect(await scan(checkout.folder)).toMatchObject({ created: 0, updated: 0, unchanged: 1 });

  checkout.write("a.go", `// One.\n// Two.\n${BUGGY}`);
  if (usesGit) checkout.commit();
  expect(await scan(checkout.folder)).toMatchObject({ created: 0, updated: 1 });
  expect(await findingsOf("depot")).toMatchObject([
    { id, revision, startLine: 6, flaggedLine: 7, isReported: true },
  ]);
  expect(await db().vote.findMany()).toMatchObject([{ findingId: id, verdict: "bug" }]);
});

it("marks a finding that is gone, but not those in files that it could not or did not read", async () => {
  const files = { "fixed/a.go": BUGGY, "broken/a.go": BUGGY, "vendor/x.org/a/a.go": BUGGY };
  const { folder, write } = makeCheckout(files);
  await scan(folder, { includeVendored: true });
  write("fixed/a.go", BUGGY.replace("\t\tkept =", "\t\tjob := job\n\t\tkept ="));
  write("broken/a.go", `${BUGGY}}`);
  write("new/a.go", BUGGY.replaceAll("job", "crate"));

  expect(await scan(folder)).toMatchObject({
    created: 1,
    skipped: 1,
    noLongerReported: 1,
    failed: [{ item: "broken/a.go" }],
  });
  const gone = (await findingsOf("depot")).filter(({ isReported }) => !isReported);
  expect(gone).toMatchObject([{ path: "fixed/a.go" }]);
});

it("says which modules it skips", async () => {
  const { folder } = makeCheckout({ "go.mod": goMod("1.22"), "a.go": BUGGY });
  const notes = [expect.stringContaining("example.com/depot, compiled as go 1.22")];
  expect(await scan(folder)).toMatchObject({ created: 0, skipped: 1, failed: [], notes });
});

it("opens the context and each callee from the stored source", async () => {
  const checkout = makeCheckout({
    "go.mod": goMod(),
    "a.go": `package depot\nimport "example.com/depot/store"\nfunc run(ids []int) {\n\tfor _, id := range ids {\n\t\tstore.Keep(&id)\n\t}\n}\n`,
    "store/keep.go": "package store\nfunc Keep(id *int) { shelve(id) }\n",
    "store/shelve.go": "package store\nvar ids []*int\nfunc shelve(id *int) { ids = append(ids, id) }\n",
  });
  checkout.commit();
  await scan(checkout.folder);
  const [{ id }] = await findingsOf("depot");
  const owner = await ownerCaller();

  expect(JSON.stringify(await showContext(owner, id, { extent: "file", line: 5 }))).toContain(
    "example.com/depot/store",
  );
  expect(await filesDefining(owner, id, "a.go", "Keep")).toEqual(["store/keep.go"]);
  expect(await filesDefining(owner, id, "store/keep.go", "shelve")).toEqual(["store/shelve.go"]);
});

it("puts code in a public project only when that is confirmed, and only for the owner", async () => {
  const { folder } = makeCheckout({ "a.go": BUGGY });
  const { member, owner } = await makeProject({ isPublic: true });
  const confirmed = { slug: "depot", confirmsPublic: true };
  await expect(scan(folder)).rejects.toMatchObject({ code: "conflict" });
  await expect(
    scanCheckout(await member("maintainer", "maintainer"), confirmed, { folder }),
  ).rejects.toMatchObject({
    code: "forbidden",
  });
  expect(await scanCheckout(owner, confirmed, { folder })).toMatchObject({ created: 1 });
});

it("makes no project for a folder that it refuses", async () => {
  await expect(scan(makeCheckout({}).folder)).rejects.toMatchObject({ code: "invalid_input" });
  expect(await findProject({ slug: "depot" })).toBeNull();
});

it.each([
  ["a vendor folder", { "vendor/x.org/shelf/shelf.go": "" }],
  ["another module", { "lib/go.mod": "module x.org/shelf\n\ngo 1.21\n", "lib/shelf.go": "" }],
])("opens a callee in %s", async (_, files) => {
  const file = Object.keys(files).at(-1);
  const { folder } = makeCheckout({
    "go.mod": goMod(),
    "a.go":
      'package a\n\nimport "x.org/shelf"\n\nfunc all(jobs []int) {\n\tfor _, job := range jobs {\n\t\tshelf.Keep(&job)\n\t}\n}\n',
    ...files,
    [file]: "package shelf\n\nvar kept []*int\n\nfunc Keep(job *int) { kept = append(kept, job) }\n",
  });
  await scan(folder);
  const [{ id }] = await findingsOf("depot");
  expect(await filesDefining(await ownerCaller(), id, "a.go", "Keep")).toEqual([file]);
});
