import { expect, test } from "vitest";
import { deleteAccount, exportAccount } from "@/lib/accounts/own-account";
import { ownerCaller } from "@/lib/accounts/owner";
import { db, transaction } from "@/lib/db/engine/client";
import { mergeReviewers } from "@/lib/db/people/merge";
import { ensureLocalReviewer } from "@/lib/db/people/reviewers";
import { changeMember } from "@/lib/projects/members";
import { viewChanges } from "@/lib/projects/view-changes";
import { analyzeJobs, findingWith, JOBS } from "@/test/shell-calls";
import { makeProject, memberOf } from "@/test/site";
import { castVote, withdrawVote } from "./cast-vote";
import { markInboxRead, viewInbox, viewUnread } from "./inbox";
import { getFinding } from "./list-findings";
import { revealFinding } from "./reveal-finding";
import { ruleOnFinding } from "./rule-on-finding";
import { removeComment } from "./threads/remove-comment";
import { viewThread } from "./threads/view-thread";
import { editComment, postComment } from "./threads/write-comment";
import { openFinding } from "./view-finding";

const inboxOf = async (caller) => (await viewInbox(caller, {})).items.map(({ kind, quote }) => [kind, quote]);
const unreadOf = async (caller) => (await viewUnread(caller)).unread;

async function makeTeam(role = "reviewer") {
  const site = await makeProject();
  const [id] = site.ids;
  const say = async (caller, body) => {
    await revealFinding(caller, id);
    return String((await postComment(caller, id, { body })).id);
  };
  const setRole = ({ reviewer }, role) =>
    changeMember(site.owner, site.slug, { reviewerId: reviewer.id, role });
  return {
    ...site,
    id,
    say,
    setRole,
    ann: await site.member("ann", role),
    bob: await site.member("Bob Lee", role),
  };
}

test("a mention quotes nothing until its reader votes, and reaches only those who can read the project", async () => {
  const { id, ann, bob, owner, say, setRole } = await makeTeam();
  await ensureLocalReviewer("outsider");
  await say(ann, "@bob lee, a *bug*? @outsider @ann `@owner`");
  expect(await db().inboxItem.count()).toBe(1);
  expect(await inboxOf(owner)).toEqual([]);
  await viewThread(bob, id);
  const { items, unread } = await viewInbox(bob, {});
  expect([items, unread]).toMatchObject([[{ person: { name: "ann" }, quote: null, isWithheld: true }], 1]);

  await castVote(bob, id, { verdict: "bug" });
  expect(await inboxOf(bob)).toEqual([["mention", "@bob lee, a bug? @outsider @ann @owner"]]);
  await viewThread(bob, id);
  expect(await unreadOf(bob)).toBe(0);
  await setRole(bob, "none");
  expect(await inboxOf(bob)).toEqual([]);
});

test("the inbox follows a comment's edits and its removal, and tells nobody twice", async () => {
  const { id, ann, bob, owner, say } = await makeTeam();
  await say(ann, "Why?");
  const reply = await say(bob, "Because");
  expect([await inboxOf(ann), await inboxOf(bob)]).toEqual([[["reply", "Because"]], []]);
  await markInboxRead(ann, { upTo: (await viewInbox(ann, {})).items[0].id });
  await editComment(bob, id, reply, { body: "@ann @owner" });
  expect([await inboxOf(ann), await unreadOf(ann)]).toEqual([[["mention", "@ann @owner"]], 0]);
  expect(await unreadOf(owner)).toBe(1);
  await editComment(bob, id, reply, { body: "So" });
  expect([await inboxOf(ann), await inboxOf(owner)]).toEqual([[["reply", "So"]], []]);
  await removeComment(bob, id, reply);
  expect(await inboxOf(ann)).toEqual([]);
});

test("a long inbox has pages, and marking it as read leaves what came later", async () => {
  const { ann, bob, say } = await makeTeam();
  for (let turn = 0; turn < 51; turn++) await say(bob, "@ann");
  const { items, olderThan } = await viewInbox(ann, {});
  await say(bob, "@ann");
  await markInboxRead(ann, { upTo: items[0].id });
  const older = await viewInbox(ann, { before: String(olderThan) });
  expect([items.length, older.items.length, older.olderThan, older.unread]).toEqual([50, 1, undefined, 1]);
});

test("experts hear of their dispute while it lasts, but not while a vote can still be changed for free", async () => {
  const { id, slug, ann, bob, owner, member, setRole } = await makeTeam("expert");
  const crowd = await member("crowd");
  await castVote(crowd, id, { verdict: "bug" });
  await castVote(ann, id, { verdict: "bug" });
  await castVote(bob, id, { verdict: "mitigated" });
  expect(await unreadOf(bob)).toBe(0);
  await castVote(bob, id, { verdict: "mitigated", reason: "Only read" });
  const DISPUTE = [["dispute", null]];
  expect([await inboxOf(ann), await inboxOf(bob), await inboxOf(crowd)]).toEqual([DISPUTE, DISPUTE, []]);
  await openFinding(ann, id, { slug });
  expect([await unreadOf(ann), await unreadOf(bob)]).toEqual([0, 1]);

  await setRole(bob, "reviewer");
  expect(await inboxOf(ann)).toEqual([]);
  await setRole(bob, "expert");
  expect(await unreadOf(ann)).toBe(1);
  await ruleOnFinding(owner, id, { verdict: "bug" });
  expect([await inboxOf(ann), await inboxOf(bob)]).toEqual([[], [["ruling", null]]]);
});

test("a ruling names its maker, is logged without its reason, and reaches those who voted against it", async () => {
  const { id, slug, ann, bob, owner } = await makeTeam();
  await castVote(ann, id, { verdict: "bug" });
  await castVote(bob, id, { verdict: "mitigated" });
  await castVote(owner, id, { verdict: "mitigated" });
  for (const reason of ["Kept", "Kept", "It is *kept*"])
    await ruleOnFinding(owner, id, { verdict: "bug", reason });
  expect(await unreadOf(bob)).toBe(0);
  expect((await viewInbox(bob, {})).items).toMatchObject([
    { kind: "ruling", verdictName: "Bug", person: { name: "owner" }, quote: "It is *kept*" },
  ]);
  expect([await inboxOf(ann), await inboxOf(owner)]).toEqual([[], []]);
  expect((await getFinding(ann, id, {})).ruling).toMatchObject({
    by: "owner",
    at: expect.stringMatching(/Z$/),
  });

  await ruleOnFinding(owner, id, { verdict: "mitigated" });
  expect([await inboxOf(ann), await inboxOf(bob)]).toEqual([[["ruling", null]], []]);
  await withdrawVote(ann, id);
  expect(await inboxOf(ann)).toEqual([]);
  await ruleOnFinding(owner, id, { verdict: null });
  expect(await db().inboxItem.count()).toBe(0);
  expect(await db().finding.findUnique({ where: { id } })).toMatchObject({ ruledById: null, ruledAt: null });
  const logged = (await viewChanges(owner, slug, {})).changes.filter(({ finding }) => finding?.id === id);
  expect(logged.map(({ setting, before, after }) => [setting, before, after]).reverse()).toEqual([
    ["ruling", null, "bug"],
    ["rulingReason", null, "changed"],
    ["ruling", "bug", "mitigated"],
    ["ruling", "mitigated", null],
  ]);
});

/** A maintainer who has written one of everything, and ruled on code that has since changed. */
async function makeWriter() {
  await analyzeJobs(JOBS);
  const [owner, writer] = [await ownerCaller(), await memberOf("depot", "writer", "maintainer")];
  const [lifted, { id, projectId }] = [await findingWith("tar x"), await findingWith("tar c")];
  await castVote(owner, lifted.id, { verdict: "mitigated" });
  await ruleOnFinding(writer, lifted.id, { verdict: "bug", reason: "secret, lifted" });
  await ruleOnFinding(writer, id, { verdict: "bug", reason: "secret, standing" });
  await analyzeJobs({ ...JOBS, restore: '"tar xf " + restore_path' }, { commit: "b" });
  for (const caller of [owner, writer]) await revealFinding(caller, id);
  await postComment(writer, id, { body: "secret, said to @owner" });
  await postComment(owner, id, { body: "Agreed" });
  const made = { projectId, makerId: writer.reviewer.id };
  await db().standingRule.create({
    data: { ...made, filter: "kind=x", isOngoing: true, verdict: "mitigated", reason: "secret, policy" },
  });
  await db().invitation.create({
    data: { ...made, secretHash: "a", role: "reviewer", expiresAt: new Date() },
  });
  return { owner, writer, id, liftedId: lifted.id };
}

test("all that someone wrote is in their data, and goes with their account", async () => {
  const { owner, writer, liftedId } = await makeWriter();
  expect(await inboxOf(owner)).toEqual([["mention", "secret, said to @owner"]]);
  expect((await exportAccount(writer)).text.match(/secret, \w+/g).sort()).toEqual(
    ["lifted", "policy", "said", "standing"].map((word) => `secret, ${word}`),
  );
  await deleteAccount(writer, { name: "writer" });
  const { finding, revision, change, comment, standingRule } = db();
  for (const table of [finding, revision, change, comment, standingRule])
    expect(JSON.stringify(await table.findMany())).not.toContain("secret");
  expect([
    await db().inboxItem.count({ where: { commentId: { not: null } } }),
    await db().invitation.count(),
  ]).toEqual([0, 0]);

  await analyzeJobs(JOBS, { commit: "c" });
  expect((await getFinding(owner, liftedId, {})).ruling).toMatchObject({
    verdict: "bug",
    reason: null,
    account: "deleted",
    at: expect.any(String),
  });
});

test("linking accounts moves what was written, and leaves one item for each thing", async () => {
  const { owner, writer, id } = await makeWriter();
  const kept = await memberOf("depot", "kept");
  await revealFinding(kept, id);
  await postComment(kept, id, { body: "Me too" });
  await postComment(owner, id, { body: "Both" });
  await transaction(() => mergeReviewers(kept.reviewer, writer.reviewer));
  expect(await inboxOf(kept)).toEqual([
    ["reply", "Both"],
    ["reply", "Agreed"],
  ]);
  expect((await exportAccount(kept)).text.match(/secret, /g)).toHaveLength(4);
  expect(await db().invitation.findMany()).toMatchObject([{ makerId: kept.reviewer.id }]);
});
