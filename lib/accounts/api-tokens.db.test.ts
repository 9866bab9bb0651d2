import { expect, test } from "vitest";
import { makeProject } from "@/test/site";
import { createApiToken, createCiToken, createOwnToken } from "./api-tokens";
import { viewAccount } from "./own-account";

test("a token may have a name, which is one short line", async () => {
  const { owner, member } = await makeProject();
  const lead = await member("lead", "maintainer");
  const create = (name) => createOwnToken(lead, { project: "depot", role: "expert", name });
  await create(" Laptop ");
  await create("");
  await createApiToken(owner, { name: "lead", role: "reviewer", label: "Script" });
  await createCiToken(owner, "lead", "depot", "Nightly");
  for (const name of ["a\0b", "x".repeat(61)]) await expect(create(name)).rejects.toThrow(/one line/);
  expect((await viewAccount(lead)).tokens.map(({ name }) => name)).toEqual([
    "Laptop",
    null,
    "Script",
    "Nightly",
  ]);
});
