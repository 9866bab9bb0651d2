import path from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { auth } from "@/lib/auth/auth";
import { identify, startLocalSession } from "@/lib/auth/sessions";
import { restoreBackup } from "@/lib/db/engine/backup/restore-backup";
import { writeBackup } from "@/lib/db/engine/backup/write-backup";
import { db } from "@/lib/db/engine/client";
import { findSession } from "@/lib/db/people/credentials";
import { ensureLocalReviewer } from "@/lib/db/people/reviewers";
import { linkAccounts } from "@/lib/sync/link/link-accounts";
import { signIn as signInOnGithub } from "@/test/github";
import { moveIntoUnusedSite, onThatSite, scratchFolder } from "@/test/scratch-sites";
import { makeProject } from "@/test/site";
import { createApiToken } from "./api-tokens";
import { ADDRESS_HEADER } from "./limit-rate";
import {
  createLoginLink,
  issueLoginLink,
  redeemLoginLink,
  revokeLoginLink,
  viewLoginLinks,
} from "./login-links";
import { deleteAccount, exportAccount } from "./own-account";
import { ownerCaller } from "./owner";
import { lacksPassword, setPassword, signInByPassword } from "./passwords";

const [FIRST, SECOND] = ["a crate of pears", "a barrel of plums"];
const WRONG = "The name or the password is wrong.";
const TOO_MANY = /too many wrong passwords/;
const MINUTE_MS = 60_000;

// At the start of the next period of the limits, so that no test spans two.
beforeEach(
  () =>
    void vi.useFakeTimers({
      toFake: ["Date"],
      now: Math.ceil(Date.now() / (10 * MINUTE_MS)) * 10 * MINUTE_MS,
    }),
);
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

const wait = (minutes) => vi.setSystemTime(Date.now() + minutes * MINUTE_MS);
const from = (address = "") => new Headers({ [ADDRESS_HEADER]: address });

async function newSession(name = "Ada", options = {}) {
  const earlier = (await db().session.findMany()).map(({ id }) => id);
  await startLocalSession(await ensureLocalReviewer(name), from(), options);
  const { token } = await db().session.findFirstOrThrow({ where: { id: { notIn: earlier } } });
  const { id, reviewer } = await findSession(token);
  return { reviewer, sessionId: id };
}

const choose = (caller, password, fields = {}) =>
  setPassword(caller, { password, repeated: password, ...fields }, from());

async function withPassword(name = "Ada") {
  const caller = await newSession(name);
  await choose(caller, FIRST);
  return caller;
}

const attempt = (name, password, address = "") =>
  signInByPassword({ name, password }, from(address)).then(
    () => "signed in",
    (error) => error.message,
  );

test("an old session sets a first password, which signs in however the name and its accents are typed", async () => {
  const caller = await newSession("Zoë");
  wait(24 * 60);
  expect(await lacksPassword(caller)).toBe(true);
  await choose(caller, "crème brûlée");
  expect(await lacksPassword(caller)).toBe(false);
  expect(await attempt(" ZOË ".normalize("NFD"), "crème brûlée".normalize("NFD"))).toBe("signed in");
  expect(await db().session.count({ where: { userId: caller.reviewer.userId, isByLink: false } })).toBe(2);
});

test.each([
  ["too short", { password: "ninechars", repeated: "ninechars" }, /at least 10/],
  ["too long", { password: "x".repeat(129), repeated: "x".repeat(129) }, /at most 128/],
  ["the name", { password: "ada lovelace", repeated: "ada lovelace" }, /cannot be your name/],
  ["mistyped", { password: FIRST, repeated: SECOND }, /differ/],
  ["missing", {}, /Type the new password/],
  [
    "from another account's tab",
    { username: "Bob", password: FIRST, repeated: FIRST },
    /now signed in as Ada/,
  ],
])("a password that is %s is refused", async (_, fields, message) => {
  await expect(setPassword(await newSession("Ada Lovelace"), fields, from())).rejects.toThrow(message);
  expect(await db().account.count()).toBe(0);
});

test("the longest password signs in", async () => {
  await choose(await newSession(), "x".repeat(128));
  expect([await attempt("Ada", "x".repeat(128)), await attempt("Ada", "x".repeat(129))]).toEqual([
    "signed in",
    WRONG,
  ]);
});

test("every failure has the same answer, and costs one hash", async () => {
  await withPassword();
  await newSession("linkless");
  await ensureLocalReviewer("oracle", { isModel: true });
  await deleteAccount(await withPassword("leaver"), { name: "leaver" });
  const { password } = await auth().$context;
  const spies = [vi.spyOn(password, "hash"), vi.spyOn(password, "verify")];
  const names = ["Ada", "nobody", "linkless", "oracle", "leaver", "a\0b", ""];
  for (const name of names) expect(await attempt(name, name === "Ada" ? SECOND : FIRST)).toBe(WRONG);
  expect(spies.flatMap((spy) => spy.mock.calls)).toHaveLength(names.length);
});

test("a change needs the present password, and ends other sessions, unused links and offers to link", async () => {
  const caller = await withPassword();
  const [other, bob] = [await newSession(), await newSession("Bob")];
  await db().session.update({ where: { id: bob.sessionId }, data: { linkOffer: caller.reviewer.id } });
  await createLoginLink(await ownerCaller(), "Ada");
  await expect(choose(caller, SECOND)).rejects.toThrow(/needs the present one/);
  await expect(choose(caller, SECOND, { present: SECOND })).rejects.toThrow(/not your present password/);

  await choose(caller, SECOND, { present: FIRST });
  await expect(choose(other, FIRST, { present: SECOND })).rejects.toMatchObject({ code: "unauthenticated" });
  const sessions = await db().session.findMany({ where: { linkOffer: null } });
  expect(sessions.map(({ id }) => id).sort()).toEqual([caller.sessionId, bob.sessionId].sort());
  expect(await db().loginLink.count()).toBe(0);
  expect([await attempt("Ada", FIRST), await attempt("Ada", SECOND)]).toEqual([WRONG, "signed in"]);
});

test("a sign-in that a change overtakes gets no session", async () => {
  const caller = await withPassword();
  const { password } = await auth().$context;
  const { verify } = password;
  vi.spyOn(password, "verify").mockImplementationOnce(async (given) => {
    await choose(caller, SECOND, { present: FIRST });
    return verify(given);
  });
  expect([await attempt("Ada", FIRST), await db().session.count()]).toEqual([WRONG, 1]);
});

test("a link stands in for the present password once, and for 15 minutes", async () => {
  await withPassword();
  const stale = await newSession("Ada", { isByLink: true });
  wait(16);
  await expect(choose(stale, SECOND)).rejects.toThrow(/needs the present one/);

  const fresh = await newSession("Ada", { isByLink: true });
  wait(14);
  await choose(fresh, SECOND);
  await expect(choose(fresh, FIRST)).rejects.toThrow(/needs the present one/);
});

test("a token sets no password and issues no link", async () => {
  const token = await createApiToken(await ownerCaller(), { name: "owner", role: "maintainer" });
  const caller = await identify(new Headers({ authorization: `Bearer ${token}` }));
  await ensureLocalReviewer("Ada");
  await expect(choose(caller, FIRST)).rejects.toMatchObject({ code: "forbidden" });
  await expect(issueLoginLink(caller, { account: "Ada" })).rejects.toMatchObject({ code: "forbidden" });
});

test("linking to GitHub ends the password, and a GitHub account sets none", async () => {
  const local = await withPassword();
  const { cookie, ...remote } = await signInOnGithub("remote");
  await linkAccounts({ ...remote, linkOffer: local.reviewer.id }, { confirmsPublic: "true" });
  expect(await attempt("Ada", FIRST)).toBe(WRONG);
  await expect(choose(await identify(new Headers({ cookie })), SECOND)).rejects.toThrow(
    /Only a local account/,
  );
});

test("a backup keeps a password working, and personal data says only when it was set", async () => {
  const { text } = await exportAccount(await withPassword());
  const [salt] = (await db().account.findFirstOrThrow()).password.split(":");
  expect(text).not.toContain(salt);
  expect(JSON.parse(text).passwordSetAt).toEqual(expect.any(String));

  const file = path.join(scratchFolder(), "site.backup");
  await writeBackup(file);
  await moveIntoUnusedSite();
  await restoreBackup(file);
  expect(await onThatSite(() => attempt("Ada", FIRST))).toBe("signed in");
});

/** Hashing is slow on purpose, and the limits take a hundred guesses to show. */
async function skipHashing() {
  const { password } = await auth().$context;
  vi.spyOn(password, "hash").mockImplementation(async (text) => text);
  vi.spyOn(password, "verify").mockImplementation(async (given) => given.hash === given.password);
}

const guess = (count, describe) =>
  Promise.all(Array.from({ length: count }, (_, turn) => attempt(...describe(turn))));

test.each(["Ada", "nobody"])(
  "one address gets ten guesses at %s, even all at once, and locks out no other",
  async (name) => {
    await skipHashing();
    await withPassword();
    const answers = await guess(60, (turn) => [name, SECOND, `2001:db8::${turn}`]);
    expect(answers.filter((answer) => answer === WRONG)).toHaveLength(10);
    expect(await attempt("Ada", FIRST, "2001:db8:0:1::1")).toBe("signed in");
    wait(7);
    expect(await attempt(name.toUpperCase(), FIRST, "2001:db8::1")).toMatch(/Try again in 3 minutes/);
    wait(3);
    expect(await attempt("Ada", FIRST, "2001:db8::1")).toBe("signed in");
  },
);

test("an address gets 50 guesses in all, and so does a name until it has a new password", async () => {
  await skipHashing();
  await withPassword();
  await guess(50, (turn) => [`name ${turn}`, SECOND, "192.0.2.200"]);
  expect(await attempt("Ada", FIRST, "192.0.2.200")).toMatch(TOO_MANY);

  await guess(50, (turn) => ["Ada", SECOND, `192.0.2.${turn}`]);
  expect(await attempt("Ada", FIRST, "192.0.2.100")).toMatch(TOO_MANY);
  await choose(await newSession("Ada", { isByLink: true }), SECOND);
  expect(await attempt("Ada", SECOND, "192.0.2.100")).toBe("signed in");
});

test("right passwords are not counted, and guesses at the present one are", async () => {
  await skipHashing();
  const caller = await withPassword();
  for (let turn = 0; turn < 12; turn++) expect(await attempt("Ada", FIRST)).toBe("signed in");
  for (let turn = 0; turn < 10; turn++)
    await expect(choose(caller, SECOND, { present: SECOND })).rejects.toThrow(/not your present/);
  await expect(choose(caller, SECOND, { present: FIRST })).rejects.toThrow(TOO_MANY);
});

test("only the owner issues and revokes links, for any local person but themselves", async () => {
  const { owner, member } = await makeProject();
  const lead = await member("lead", "maintainer");
  await ensureLocalReviewer("Ada");
  await ensureLocalReviewer("oracle", { isModel: true });
  await expect(issueLoginLink(lead, { account: "Ada" })).rejects.toMatchObject({ code: "forbidden" });
  await expect(issueLoginLink(owner, { account: "Owner" })).rejects.toThrow(/on the server/);
  expect(await viewLoginLinks(lead)).toBeNull();

  const issue = async () => (await issueLoginLink(owner, { account: "Ada" })).split("/").at(-1);
  const revoked = await issue();
  wait(1);
  const kept = await issue();
  const { accounts, unused } = await viewLoginLinks(owner);
  expect(accounts).toEqual(["Ada", "lead"]);
  await revokeLoginLink(owner, unused[0]);
  await expect(redeemLoginLink(revoked)).rejects.toMatchObject({ code: "not_found" });
  expect(await redeemLoginLink(kept)).toMatchObject({ name: "Ada" });
});
