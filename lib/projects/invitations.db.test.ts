import { expect, test, vi } from "vitest";
import { deleteAccount } from "@/lib/accounts/own-account";
import { signInByPassword } from "@/lib/accounts/passwords";
import { db } from "@/lib/db/engine/client";
import { connection } from "@/lib/db/engine/connection";
import { shippedMigrations } from "@/lib/db/engine/migrate";
import { inSchema } from "@/lib/db/engine/sql";
import { listInvitations } from "@/lib/db/people/credentials";
import { roleIn, setStanding } from "@/lib/db/projects/participants";
import { linkAccounts } from "@/lib/sync/link/link-accounts";
import { signIn } from "@/test/github";
import { makeProject, STRANGER } from "@/test/site";
import { acceptInvitation, createInvitation, describeInvitation } from "./invitations";
import { changeMember } from "./members";

const invite = async (maker, role = "maintainer", slug = "depot") =>
  (await createInvitation(maker, slug, { role })).split("/").at(-1);
const makerOf = async (secret) => (await describeInvitation(STRANGER, secret))?.maker.name ?? null;

test.each(["expert", "none"])(
  "a maintainer's invitations to a project end for good when their role becomes %s",
  async (role) => {
    const { owner, member } = await makeProject();
    const lead = await member("lead", "maintainer");
    await (await makeProject({ slug: "other" })).member("lead", "maintainer");
    const secrets = [await invite(lead), await invite(lead, "expert", "other"), await invite(owner)];
    await changeMember(owner, "depot", { reviewerId: lead.reviewer.id, role });
    await expect(acceptInvitation(lead, secrets[0], undefined)).rejects.toMatchObject({ code: "not_found" });
    expect(await db().change.count({ where: { setting: "invitation", after: null } })).toBe(1);

    await changeMember(owner, "depot", { reviewerId: lead.reviewer.id, role: "maintainer" });
    expect(await Promise.all(secrets.map(makerOf))).toEqual([null, "lead", "owner"]);
  },
);

test("deleting an account ends its invitations, and linking one keeps them", async () => {
  const { project, member } = await makeProject();
  const [leaver, local, remote] = [
    await member("leaver", "maintainer"),
    await member("local"),
    await signIn("remote"),
  ];
  await setStanding(project.id, remote.reviewer.id, { role: "maintainer" });
  const secrets = [await invite(leaver), await invite(remote)];
  await deleteAccount(leaver, { name: "leaver" });
  await linkAccounts({ ...remote, linkOffer: local.reviewer.id }, { confirmsPublic: "true" });
  expect(await Promise.all(secrets.map(makerOf))).toEqual([null, "remote"]);
  expect(await db().invitation.count()).toBe(1);
});

test("an upgrade finds each maker in the log, and only the invitations of present maintainers work", async () => {
  const { project, owner, member } = await makeProject();
  const [lead, removed, unlogged] = await Promise.all(
    ["lead", "removed", "unlogged"].map((name) => member(name, "maintainer")),
  );
  const secrets = [];
  for (const maker of [lead, removed, owner, unlogged]) {
    secrets.push(await invite(maker, maker === unlogged ? "expert" : "maintainer"));
    vi.setSystemTime(Date.now() + 1000);
  }
  await setStanding(project.id, removed.reviewer.id, { role: null });
  await db().change.deleteMany({ where: { actorId: unlogged.reviewer.id } });
  await db().invitation.updateMany({ data: { makerId: null } });

  const { sql } = shippedMigrations().find(({ name }) => name.endsWith("_teamwork"));
  await connection().pool.query(inSchema(/UPDATE "Invitation".*?;/s.exec(sql)[0]));
  expect(await Promise.all(secrets.map(makerOf))).toEqual(["lead", null, "owner", null]);
  expect(await listInvitations(project.id)).toHaveLength(2);
});

test("an invitation is not used up by someone who has its role or a greater one", async () => {
  const { project, owner, member } = await makeProject();
  const secret = await invite(owner, "expert");
  for (const holder of [owner, await member("lead", "maintainer"), await member("peer", "expert")])
    await expect(acceptInvitation(holder, secret, undefined)).rejects.toThrow(/stays unused/);
  await expect(acceptInvitation(STRANGER, secret, undefined)).rejects.toMatchObject({
    code: "unauthenticated",
  });
  const { reviewer } = await acceptInvitation(await member("junior"), secret, undefined);
  expect([await roleIn(project.id, reviewer.id), await makerOf(secret)]).toEqual(["expert", null]);
});

test("a newcomer's password works at once, and a refused one leaves the invitation unused", async () => {
  const secret = await invite((await makeProject()).owner);
  const join = (password) => acceptInvitation(STRANGER, secret, "Ada", { password, repeated: password });
  await expect(join("short")).rejects.toThrow(/at least 10/);
  await join("a crate of pears");
  await signInByPassword({ name: "Ada", password: "a crate of pears" }, new Headers());
  expect(await db().session.count()).toBe(1);
});
