import http from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { github } from "@/test/github";
import { makeTracker, operations } from "@/test/tracker";
import { examineSite } from "./examine-site";

async function examine(owner, options = {}) {
  const checks = [];
  for await (const check of examineSite(owner, options)) checks.push(check);
  return checks;
}

const failuresIn = async (...request) =>
  (await examine(...request)).filter(({ outcome }) => outcome === "failed");
const labelsOf = ({ labels }) => labels.map(({ name }) => name);

test("a sound site passes, after every kind of read and no write", async () => {
  const { owner } = await makeTracker();
  expect(await failuresIn(owner)).toEqual([]);
  expect(github.writes).toEqual([]);
  const queries = [
    "Viewer",
    "User",
    "Repository",
    "Issues",
    "Label",
    "Source",
    "Issue",
    "MoreReactions",
    "Comments",
  ];
  expect(operations()).toEqual(expect.arrayContaining(queries));
});

test.each([undefined, "addReaction", "createLabel", "addLabelsToLabelable"])(
  "with an issue it writes, and leaves all as it was (a lost answer to %s)",
  async (lost) => {
    const { owner, issue, repository } = await makeTracker({ labels: ["fresh"] });
    issue.react("someone", "EYES");
    if (lost) github.fail("droppedAfterSuccess", { on: lost });
    expect(await failuresIn(owner, { issue: 1 })).toHaveLength(lost ? 1 : 0);
    expect(operations(github.writes)).toEqual(expect.arrayContaining(["addReaction", "createLabel"]));
    expect([issue.labels, labelsOf(repository), issue.reactions.length]).toEqual([["fresh"], ["fresh"], 1]);
  },
);

test("it leaves a 👀 that the token's account had put there", async () => {
  const { owner, issue } = await makeTracker();
  issue.react(github.serverUser.login, "EYES");
  expect(await failuresIn(owner, { issue: 1 })).toEqual([]);
  expect(issue.reactionsOf(github.serverUser.login)).toEqual(["EYES"]);
});

test.each([
  ["a revoked token", () => github.revokeTokens(github.serverUser.login), /Make a new token/],
  ["no token", () => vi.stubEnv("GITHUB_TOKEN", ""), /Set it to a personal access token/],
  ["a token with no scope", () => github.serverToken.scopes.pop(), /public_repo/],
  [
    "a collaborator's fine-grained token",
    () => Object.assign(github.serverToken, { resourceOwner: "site-owner" }),
    /cannot write as a collaborator/,
  ],
  ["a wrong client secret", () => vi.stubEnv("GITHUB_CLIENT_SECRET", "wrong"), /generate a new secret/],
  ["a deleted tracker", ({ repository }) => repository.remove(), /still exists/],
  ["a deleted issue", ({ issue }) => issue.remove(), /still exists/],
])("%s fails, with its remedy", async (_fault, spoil, remedy) => {
  const scene = await makeTracker();
  spoil(scene);
  expect((await failuresIn(scene.owner, { issue: 1 }))[0].remedy).toMatch(remedy);
});

test.each([
  [200, '{"status":"ok"}', "ok"],
  [200, "Welcome to the proxy", "failed"],
  [502, "", "failed"],
])("a public address that answers %i %j is %s", async (status, body, outcome) => {
  const { owner } = await makeTracker();
  const site = http.createServer((_request, response) => response.writeHead(status).end(body));
  await new Promise((listening) => site.listen(0, "127.0.0.1", listening));
  onTestFinished(() => site.close().closeAllConnections());
  vi.stubEnv("VETBOARD_URL", `http://127.0.0.1:${site.address().port}`);
  expect(await examine(owner)).toContainEqual(expect.objectContaining({ name: "Public address", outcome }));
});
