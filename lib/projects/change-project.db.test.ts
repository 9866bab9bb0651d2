import { expect, test } from "vitest";
import { db } from "@/lib/db/engine/client";
import { makeProject } from "@/test/site";
import {
  allowPrivateRepositories,
  changeRules,
  changeSourceSharing,
  changeVisibility,
} from "./change-project";
import { changeGuidelines, changeTags, changeWording } from "./change-question";

test("a save changes only the settings that it names", async () => {
  const { slug, owner } = await makeProject();
  const saves = [
    [changeVisibility, { visibility: "public", confirmPublic: "true" }],
    [changeVisibility, { description: "Crates" }],
    [changeSourceSharing, { sharesAllSource: "true" }],
    [changeRules, { includesTests: "true", agreeingVotes: "3" }],
    [changeRules, { threshold: "0.8" }],
    [changeWording, { bugName: "Real" }],
    [changeWording, { mitigatedName: "Noise" }],
    [changeTags, { tags: "unreachable" }],
    [changeGuidelines, { markdown: "Read the callee." }],
    [allowPrivateRepositories, { repositories: "example/depot" }],
  ];
  for (const [save, edited] of saves) await save(owner, slug, edited);
  for (const [save] of saves) await save(owner, slug, {});
  expect(await db().project.findFirst({ include: { guidelines: true } })).toMatchObject({
    isPublic: true,
    description: "Crates",
    sharesAllSource: true,
    includesTests: true,
    agreeingVotes: 3,
    threshold: 0.8,
    verdictNames: { bug: "Real", mitigated: "Noise" },
    tags: ["unreachable"],
    guidelines: [{ markdown: "Read the callee." }],
    privateRepositories: ["example/depot"],
  });

  await changeRules(owner, slug, { includesTests: "false", agreeingVotes: "" });
  expect(await db().project.findFirst()).toMatchObject({ includesTests: false, agreeingVotes: null });
});

test("a refusal names the field, in plain words", async () => {
  const { slug, owner } = await makeProject();
  const refusalOf = (save, input) => save(owner, slug, input).catch(({ message }) => message);
  expect(await refusalOf(changeRules, { threshold: "2" })).toBe("threshold: must be at most 0.999.");
  expect(await refusalOf(changeRules, { agreeingVotes: "2.5" })).toBe(
    "agreeingVotes: must be a whole number.",
  );
  expect(await refusalOf(changeWording, { bugName: "x".repeat(31) })).toBe(
    "bugName: must have at most 30 characters.",
  );
});
