import { expect, test, vi } from "vitest";
import { identify } from "@/lib/auth/sessions";
import { db } from "@/lib/db/engine/client";
import { changeRules, changeVisibility } from "@/lib/projects/change-project";
import { acceptInvitation, createInvitation } from "@/lib/projects/invitations";
import { changeMember } from "@/lib/projects/members";
import { viewChanges } from "@/lib/projects/view-changes";
import { makeProject, STRANGER } from "@/test/site";
import { requireAccess } from "./access";
import { createApiToken, revokeCredentials } from "./api-tokens";
import { createLoginLink, redeemLoginLink } from "./login-links";

const callerWith = (token) => identify(new Headers({ authorization: `Bearer ${token}` }));
const secretIn = (link) => link.split("/").at(-1);
const roleOf = async (token, slug) =>
  requireAccess(await callerWith(token), slug, "reader").then(
    ({ role }) => role,
    (error) => error.code,
  );

test("a token never exceeds its own scope or its account's present role", async () => {
  const { owner, member } = await makeProject();
  await makeProject({ slug: "other" });
  const narrow = await createApiToken(owner, { name: "owner", role: "expert", slug: "depot" });
  expect([await roleOf(narrow, "depot"), await roleOf(narrow, "other")]).toEqual(["expert", "not_found"]);

  const token = await createApiToken(owner, { name: "script", role: "maintainer", slug: "depot" });
  expect(await roleOf(token, "depot")).toBe("maintainer");
  await member("script", "reviewer");
  expect(await roleOf(token, "depot")).toBe("reviewer");
});

test("a token with no project opens every project for a new account, and no further one for a member", async () => {
  const { owner, member } = await makeProject();
  await member("invited");
  const token = await createApiToken(owner, { name: "script", role: "expert" });
  await makeProject({ slug: "later" });
  const invited = await createApiToken(owner, { name: "invited", role: "expert" });
  expect([await roleOf(token, "depot"), await roleOf(token, "later")]).toEqual(["expert", "expert"]);
  expect([await roleOf(invited, "depot"), await roleOf(invited, "later")]).toEqual(["expert", "not_found"]);
});

test("tokens and links are stored only as hashes, and can be revoked", async () => {
  const { owner } = await makeProject();
  const token = await createApiToken(owner, { name: "script", role: "reviewer" });
  const secrets = [
    token,
    secretIn(await createLoginLink(owner, "script")),
    secretIn(await createInvitation(owner, "depot", { role: "expert" })),
  ];
  const stored = JSON.stringify([
    await db().apiToken.findMany(),
    await db().loginLink.findMany(),
    await db().invitation.findMany(),
  ]);
  expect(secrets.filter((secret) => stored.includes(secret))).toEqual([]);

  expect(await revokeCredentials(owner, "Script")).toEqual({ tokens: 1, links: 1 });
  await expect(callerWith(token)).rejects.toMatchObject({ code: "unauthenticated" });
  await expect(redeemLoginLink(secrets[1])).rejects.toMatchObject({ code: "not_found" });
});

test("an invitation is used once, even by two people at the same moment, and expires", async () => {
  const { owner } = await makeProject();
  const invite = async () => secretIn(await createInvitation(owner, "depot", { role: "expert" }));
  const [secret, unused] = [await invite(), await invite()];
  const attempts = await Promise.allSettled(
    ["first", "second"].map((name) => acceptInvitation(STRANGER, secret, name)),
  );
  expect(attempts.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 8 * 24 * 3600_000 });
  await expect(acceptInvitation(STRANGER, unused, "late").finally(vi.useRealTimers)).rejects.toThrow(
    /expired/,
  );
});

test("changes to members, roles, thresholds and visibility are logged", async () => {
  const { owner } = await makeProject();
  const link = await createInvitation(owner, "depot", { role: "reviewer" });
  const { reviewer } = await acceptInvitation(STRANGER, secretIn(link), "newcomer");
  await changeMember(owner, "depot", { reviewerId: reviewer.id, role: "expert" });
  await changeRules(owner, "depot", { threshold: "0.8", agreeingVotes: "" });
  await changeVisibility(owner, "depot", { description: "", visibility: "public", confirmPublic: "true" });

  const { changes } = await viewChanges(owner, "depot", {});
  expect(
    changes
      .reverse()
      .map(({ actor, setting, member, before, after }) => [
        actor?.name,
        setting,
        member?.name,
        before,
        after,
      ]),
  ).toEqual([
    [undefined, "trustedAuthors", undefined, null, "vetbot"],
    ["owner", "import", undefined, null, "3 created"],
    ["owner", "invitation", undefined, null, "reviewer"],
    ["newcomer", "role", "newcomer", null, "reviewer"],
    ["owner", "role", "newcomer", "reviewer", "expert"],
    ["owner", "threshold", undefined, "0.9", "0.8"],
    ["owner", "isPublic", undefined, "false", "true"],
  ]);
});
