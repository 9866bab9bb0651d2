import { expect, test } from "vitest";
import { findParticipant, roleIn } from "@/lib/db/projects/participants";
import { makeProject } from "@/test/site";
import { changeMember } from "./members";

test("a save changes only what was edited", async () => {
  const { project, owner, member } = await makeProject();
  const reviewerId = (await member("voter")).reviewer.id;
  async function save(fields) {
    await changeMember(owner, "depot", { reviewerId, ...fields });
    const { role, isExcluded } = await findParticipant(project.id, reviewerId);
    return [role, isExcluded];
  }
  expect(await save({ isExcluded: "true" })).toEqual(["reviewer", true]);
  expect(await save({ shownRole: "reviewer", role: "expert" })).toEqual(["expert", true]);
  expect(await save({ shownRole: "reviewer", role: "reviewer" })).toEqual(["expert", true]);
  expect(await save({ isExcluded: "false" })).toEqual(["expert", false]);
});

test.each(["expert", "none"])(
  "a maintainer's own role becomes %s only once they confirm it",
  async (role) => {
    const { project, member } = await makeProject();
    const lead = await member("lead", "maintainer");
    const change = { reviewerId: lead.reviewer.id, role };
    await expect(changeMember(lead, "depot", change)).rejects.toThrow(/Tick the box/);
    await changeMember(lead, "depot", { ...change, confirmsDemotion: "true" });
    expect(await roleIn(project.id, lead.reviewer.id)).toBe(role === "none" ? null : role);
  },
);
