import { expect, test } from "vitest";
import { findFinding } from "@/lib/db/findings/findings";
import { setStanding } from "@/lib/db/projects/participants";
import { updateProject } from "@/lib/db/projects/projects";
import { recomputeConsensus } from "@/lib/projects/consensus/recompute";
import { makeProject } from "@/test/site";
import { castVote, withdrawVote } from "./cast-vote";
import { ruleOnFinding } from "./rule-on-finding";

async function scene({ isPublic = true } = {}) {
  const made = await makeProject({ isPublic });
  const [id] = made.ids;
  const vote = async (name, verdict) => {
    const voter = await made.member(name, name.startsWith("expert") ? "expert" : "reviewer");
    await castVote(voter, id, { verdict });
    return voter;
  };
  const standing = async () => {
    const { status, verdict } = await findFinding(id);
    return [status, verdict];
  };
  return { ...made, id, vote, standing };
}

test("an expert outranks the crowd, a second can dispute it, and a ruling outranks both until it is lifted", async () => {
  const { id, owner, vote, standing } = await scene();
  for (const number of [1, 2, 3, 4, 5, 6]) await vote(`voter-${number}`, "bug");
  expect(await standing()).toEqual(["crowd", "bug"]);
  const expert = await vote("expert-1", "mitigated");
  expect(await standing()).toEqual(["expert", "mitigated"]);
  await vote("expert-2", "bug");
  expect(await standing()).toEqual(["disputed", null]);
  await expect(ruleOnFinding(expert, id, { verdict: "bug" })).rejects.toMatchObject({ code: "forbidden" });
  await ruleOnFinding(owner, id, { verdict: "desirable" });
  expect(await standing()).toEqual(["expert", "desirable"]);
  await ruleOnFinding(owner, id, { verdict: null });
  await withdrawVote(expert, id);
  expect(await standing()).toEqual(["expert", "bug"]);
});

test("the crowd never settles desirable", async () => {
  const { vote, standing } = await scene();
  for (const number of [1, 2, 3, 4]) await vote(`voter-${number}`, "desirable");
  expect(await standing()).toEqual(["contested", "desirable"]);
});

test("a split is contested once every member of a private project has voted", async () => {
  const { member, vote, standing } = await scene({ isPublic: false });
  await vote("voter-1", "bug");
  expect(await standing()).toEqual(["open", "bug"]);
  await member("voter-3");
  await vote("voter-2", "mitigated");
  expect((await standing())[0]).toBe("open");
  await vote("voter-3", "desirable");
  expect((await standing())[0]).toBe("contested");
});

test("a small team can settle by a count of agreeing votes", async () => {
  const { project, vote, standing } = await scene();
  await updateProject(project.id, { agreeingVotes: 2, threshold: 0.999 });
  await vote("voter-1", "mitigated");
  await vote("voter-2", "mitigated");
  expect(await standing()).toEqual(["crowd", "mitigated"]);
});

test("a status is derived again when a voter becomes an expert, or is excluded", async () => {
  const { project, vote, standing } = await scene();
  const { reviewer } = await vote("voter", "bug");
  await setStanding(project.id, reviewer.id, { role: "expert" });
  await recomputeConsensus(project.id);
  expect(await standing()).toEqual(["expert", "bug"]);
  await setStanding(project.id, reviewer.id, { isExcluded: true });
  await recomputeConsensus(project.id);
  expect(await standing()).toEqual(["unreviewed", null]);
});

test("a ruling does not replace one that its maker has not seen", async () => {
  const { ids, owner, member } = await makeProject();
  const [other, first] = [await member("other", "maintainer"), { verdict: "mitigated", reason: "Checked" }];
  for (const _ of ["sent", "sent again"]) await ruleOnFinding(other, ids[0], { ...first, replaces: null });
  for (const verdict of [null, "bug"])
    await expect(ruleOnFinding(owner, ids[0], { verdict, replaces: null })).rejects.toThrow(
      "Another maintainer",
    );
  await ruleOnFinding(owner, ids[0], { verdict: "bug", replaces: first });
  expect(await findFinding(ids[0])).toMatchObject({ ruling: "bug", ruledById: owner.reviewer.id });
});
