import { expect, test, vi } from "vitest";
import { db } from "@/lib/db/engine/client";
import { connection } from "@/lib/db/engine/connection";
import { ensureLocalReviewer } from "@/lib/db/people/reviewers";
import { DEFAULT_URL } from "@/lib/settings";
import { syncStatus } from "@/lib/sync/sync-status";
import { forgetProcessState, github, HOURS, MINUTES, pass, signIn, visitSignIn } from "@/test/github";
import { BUG, makeTracker, ownVote, push, vote, votesOn } from "@/test/tracker";
import { githubTokenOf } from "./github-token";
import { finishGithubSignIn } from "./sessions";

test("sign-in uses PKCE and the documented callback, and asks for no email", async () => {
  github.addUser("voter");
  const { authorizeUrl, response } = await visitSignIn("voter");
  expect(Object.fromEntries(new URL(authorizeUrl).searchParams)).toMatchObject({
    code_challenge_method: "S256",
    redirect_uri: `${DEFAULT_URL}/api/auth/callback/github`,
    scope: "public_repo",
  });
  expect([response.status, response.headers.get("location")]).toEqual([302, "/"]);
});

test("a first sign-in finds the person's earlier votes, even after a rename", async () => {
  const { id } = await makeTracker({ prepare: ([issue]) => issue.react("voter", BUG) });
  github.user("voter").login = "renamed";
  const voter = await signIn("renamed");
  expect(await ownVote(voter, id)).toMatchObject({ verdict: "bug" });
  expect(await votesOn(id)).toEqual({ renamed: "bug" });
});

test("a later sign-in takes the new login, and whoever takes the old one is someone else", async () => {
  const first = await signIn("voter");
  github.user("voter").login = "renamed";
  const namesake = await signIn("voter");
  expect((await signIn("renamed")).reviewer).toMatchObject({ id: first.reviewer.id, name: "renamed" });
  expect(namesake.reviewer.id).not.toBe(first.reviewer.id);
});

test("a GitHub login never claims the local account of the same name", async () => {
  const local = await ensureLocalReviewer("voter");
  expect((await signIn("voter")).reviewer.id).not.toBe(local.id);
  expect((await signIn("owner")).reviewer.isOwner).toBe(false);
});

test.each([
  ["cancelling", "", () => {}],
  ["an outage of the token endpoint", "voter", () => Object.assign(github, { isSignInDown: true })],
  ["an outage of the API", "voter", () => github.fail("badGateway")],
])("%s leads back to the sign-in page, with no session", async (_name, login, arrange) => {
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  github.addUser("voter");
  arrange();
  const { response } = await visitSignIn(login);
  expect(response.headers.get("location")).toMatch(/^\/sign-in\?.*error=/);
  expect(await db().session.count()).toBe(0);
});

test("an expired token is renewed once, however many ask at the same time", async () => {
  const { userId } = (await signIn("voter")).reviewer;
  const first = await githubTokenOf(userId);
  pass(9 * HOURS);
  const renewed = new Set(await Promise.all([1, 2, 3].map(() => githubTokenOf(userId))));
  expect(renewed.size).toBe(1);
  expect(renewed).not.toContain(first);
  pass(9 * HOURS);
  expect(github.tokens.get(await githubTokenOf(userId)).expiresAt).toBeGreaterThan(Date.now());
});

test("an OAuth app's token, which never expires, goes on working", async () => {
  const { id, issue } = await makeTracker();
  await signIn("voter");
  github.revokeTokens("voter");
  github.tokenSeconds = null;
  const voter = await signIn("voter");
  pass(1000 * HOURS);
  await vote(voter, id, "bug");
  await push();
  expect(issue.reactionsOf("voter")).toEqual([BUG]);
});

test("an outage while renewing is not taken for a revoked token", async () => {
  const { id, issue } = await makeTracker();
  const voter = await signIn("voter");
  pass(9 * HOURS);
  github.isSignInDown = true;
  await vote(voter, id, "bug");
  await push();
  expect((await ownVote(voter, id)).pushNote).toMatch(/did not answer/);
  github.isSignInDown = false;
  pass(1 * MINUTES);
  await push();
  expect(issue.reactionsOf("voter")).toEqual([BUG]);
});

test("after the site's secret has changed, the reviewer is asked to sign in again", async () => {
  const { id } = await makeTracker();
  const voter = await signIn("voter");
  vi.stubEnv("VETBOARD_SECRET", "another secret of at least 32 characters");
  forgetProcessState();
  await vote(voter, id, "bug");
  await push();
  expect((await ownVote(voter, id)).pushNote).toMatch(/Sign in with GitHub again/);
});

test("no token is in the database, the log or anything sent to a browser", async () => {
  const logged = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const { id, owner, slug, sweep } = await makeTracker();
  github.addUser("voter");
  github.fail("droppedConnection");
  await visitSignIn("voter");
  const { response } = await visitSignIn("voter");
  const voter = await signIn("voter");
  pass(9 * HOURS);
  await vote(voter, id, "bug");
  github.fail("droppedConnection", { times: 99 });
  await push();
  const failure = await sweep().catch((error) => error);

  const { id: accountId } = await db().account.findFirst();
  const ask = (path, body) =>
    finishGithubSignIn(
      new Request(`${DEFAULT_URL}/api/auth/${path}`, {
        headers: { cookie: voter.cookie, origin: DEFAULT_URL, "content-type": "application/json" },
        ...(body && { method: "POST", body: JSON.stringify(body) }),
      }),
    );
  const refused = [await ask("get-access-token", { accountId }), await ask("refresh-token", { accountId })];
  expect(refused.map(({ status }) => status)).toEqual([404, 404]);

  const { pool } = connection();
  const tables = await pool.query("SELECT * FROM pg_tables WHERE schemaname IN ('public', 'pgboss')");
  const seen = [logged.mock.calls, failure.stack, [...response.headers], await syncStatus(owner, slug)];
  for (const path of ["get-session", "list-accounts"]) seen.push(await (await ask(path)).text());
  for (const { schemaname, tablename } of tables.rows)
    seen.push((await pool.query(`SELECT * FROM ${schemaname}."${tablename}"`)).rows);
  const text = JSON.stringify(seen);
  expect(text).toMatch(/A sign-in failed.*"accessToken":"\S{40}/);
  const secrets = [...github.oauth.secrets, github.env.GITHUB_TOKEN, github.env.GITHUB_CLIENT_SECRET];
  expect(secrets.filter((secret) => text.includes(secret))).toEqual([]);
});
