import { expect, test } from "vitest";
import { github, signIn } from "@/test/github";
import { makeTracker, push, vote } from "@/test/tracker";
import { retryOwnPushes, viewOwnPushes } from "./own-pushes";

const NOTHING = { waiting: 0, problems: [] };

test("a reviewer is told of their own votes that a revoked token holds up, until they sign in again", async () => {
  const { ids } = await makeTracker();
  const [voter, other] = [await signIn("voter"), await signIn("other")];
  github.revokeTokens("voter");
  for (const id of ids) await vote(voter, id, "bug");
  expect(await viewOwnPushes(voter)).toEqual({ waiting: 2, problems: [] });
  await push();
  expect((await viewOwnPushes(voter)).problems).toMatchObject([{ count: 2, needsSignIn: true }]);
  expect(await viewOwnPushes(other)).toEqual(NOTHING);
  await signIn("voter");
  await push();
  expect(await viewOwnPushes(voter)).toEqual(NOTHING);
});

test("a refusal on one issue names its finding, and can be tried again at once", async () => {
  const { id, slug, issue } = await makeTracker();
  const voter = await signIn("voter");
  issue.isLocked = true;
  await vote(voter, id, "bug");
  await push();
  expect((await viewOwnPushes(voter)).problems).toMatchObject([{ code: "locked", example: { slug, id } }]);
  issue.isLocked = false;
  await retryOwnPushes(voter);
  await push();
  expect(await viewOwnPushes(voter)).toEqual(NOTHING);
});
