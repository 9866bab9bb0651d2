import { symlinkSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { makeCheckout } from "@/test/checkouts";
import { filesAt } from "./import-files";

const MISSING = "There is no such file or folder.";

const contentsAt = (name) =>
  Promise.all(filesAt(name).map(({ chunks }) => text(chunks).catch((error) => error.message)));

test("a folder gives its files in order, without hidden ones or links to folders", async () => {
  const { folder } = makeCheckout({ "b.json": "b", "a/a.json": "a", ".hidden": "hidden" });
  symlinkSync(folder, path.join(folder, "again"));
  expect(await contentsAt(folder)).toEqual(["a", "b"]);
});

test("a link that leads nowhere fails alone", async () => {
  const { folder } = makeCheckout({ "a.json": "a" });
  symlinkSync("absent", path.join(folder, "broken"));
  symlinkSync("circle", path.join(folder, "circle"));
  expect(await contentsAt(folder)).toEqual(["a", MISSING, MISSING]);
});

test("a path that leads through a file is a missing file", async () => {
  const { folder } = makeCheckout({ "a.json": "a" });
  expect(await contentsAt(path.join(folder, "a.json", "b.json"))).toEqual([MISSING]);
});
