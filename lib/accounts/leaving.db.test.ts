import { expect, test } from "vitest";
import { identify } from "@/lib/auth/sessions";
import { db } from "@/lib/db/engine/client";
import { changeMember } from "@/lib/projects/members";
import { castVote } from "@/lib/review/cast-vote";
import { github, signIn } from "@/test/github";
import { BUG, MITIGATED, makeTracker, push, vote, votesOn } from "@/test/tracker";
import { deleteAccount } from "./own-account";

const makeScene = async () => ({
  ...(await makeTracker({ prepare: ([issue]) => issue.react("voter", BUG) })),
  voter: await signIn("voter"),
});

test("excluding a reviewer pushes nothing, no sweep undoes it, and it can be taken back", async () => {
  const { ids, issues, voter, owner, slug, sweep, finding } = await makeScene();
  const exclude = (isExcluded) =>
    changeMember(owner, slug, { reviewerId: voter.reviewer.id, role: "none", isExcluded });
  await exclude("true");
  issues[1].react("voter", MITIGATED);
  await push();
  await sweep();
  expect([await votesOn(ids[0]), await votesOn(ids[1]), github.writes]).toEqual([{}, {}, []]);
  expect(await finding()).toMatchObject({ status: "unreviewed", voteCount: 0 });

  await exclude("false");
  expect([await votesOn(ids[0]), await votesOn(ids[1])]).toEqual([{ voter: "bug" }, { voter: "mitigated" }]);
});

test("deleting an account pushes nothing, not even what was waiting, and no sweep undoes it", async () => {
  const { ids, issues, voter, sweep } = await makeScene();
  await castVote(voter, ids[0], { verdict: "mitigated", reason: "only read" });
  await deleteAccount(voter, { name: "voter" });
  issues[1].react("voter", BUG);
  await push();
  await sweep();
  expect([github.writes, issues[0].reactionsOf("voter")]).toEqual([[], [BUG]]);
  expect([await votesOn(ids[0]), await votesOn(ids[1])]).toEqual([
    { [`deleted-${voter.reviewer.id}`]: "mitigated" },
    {},
  ]);
  expect(await db().voteEvent.count({ where: { reason: { not: null } } })).toBe(0);
});

test("deleting an account ends its sessions and drops its tokens", async () => {
  const { voter } = await makeScene();
  await deleteAccount(voter, { name: "voter" });
  expect(await identify(new Headers({ cookie: voter.cookie }))).toEqual({ reviewer: null });
  expect(await db().account.count()).toBe(0);
});

test("an account is deleted only when its name is typed, and the owner's never", async () => {
  const { id, voter, owner } = await makeScene();
  await expect(deleteAccount(voter, { name: "other" })).rejects.toThrow(/Type “voter”/);
  await expect(deleteAccount(owner, { name: owner.reviewer.name })).rejects.toMatchObject({
    code: "conflict",
  });
  await vote(voter, id, "desirable");
  expect(await votesOn(id)).toEqual({ voter: "desirable" });
});
