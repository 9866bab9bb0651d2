import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { ensureLocalReviewer } from "@/lib/db/people/reviewers";
import { setStanding } from "@/lib/db/projects/participants";
import { deleteUnjudged } from "@/lib/db/runs/removal";
import { viewChanges } from "@/lib/projects/view-changes";
import { castVote, withdrawVote } from "@/lib/review/cast-vote";
import { revealFinding } from "@/lib/review/reveal-finding";
import { viewFinding } from "@/lib/review/view-finding";
import { analyzeJobs, findingWith, JOBS } from "@/test/shell-calls";
import { makeProject, STRANGER } from "@/test/site";
import { removeComment } from "./remove-comment";
import { viewThread } from "./view-thread";
import { editComment, postComment } from "./write-comment";

const codeOf = (attempt) =>
  attempt.then(
    () => "allowed",
    ({ code }) => code,
  );

async function makeThread(options = {}) {
  const site = await makeProject(options);
  const [id] = site.ids;
  const [ann, bob] = [await site.member("ann"), await site.member("bob")];
  await castVote(ann, id, { verdict: "bug" });
  const comment = await postComment(ann, id, { body: "It is **kept**. <b>", line: 12 });
  return { ...site, id, ann, bob, comment, commentId: String(comment.id) };
}

test("a thread is withheld like the results, and reading it makes a vote final", async () => {
  const { id, ids, bob, owner, commentId } = await makeThread({ isPublic: true });
  for (const caller of [bob, owner]) {
    expect(await viewThread(caller, id)).toEqual(await viewThread(caller, ids[1]));
    expect(await viewThread(caller, id)).toMatchObject({ isWithheld: true, items: [] });
    expect((await viewFinding(caller, id)).results).toBeNull();
    expect(await codeOf(postComment(caller, id, { body: "Hi" }))).toBe("forbidden");
  }
  expect(await codeOf(removeComment(bob, id, commentId))).toBe("not_found");
  expect(await codeOf(viewThread(STRANGER, id))).toBe("unauthenticated");
  const model = { reviewer: await ensureLocalReviewer("model", { isModel: true }) };
  expect(await codeOf(viewThread(model, id))).toBe("forbidden");

  await castVote(bob, id, { verdict: "mitigated" });
  expect(await viewThread(bob, id)).toMatchObject({
    items: [
      { author: "ann", isOwn: false, line: 12, html: "<p>It is <strong>kept</strong>. &lt;b&gt;</p>\n" },
    ],
    names: ["ann"],
  });
  expect(await db().vote.count({ where: { isProvisional: true } })).toBe(0);
  await revealFinding(owner, id);
  expect((await viewFinding(owner, id)).results.commentCount).toBe(1);
});

test("only its author edits a comment, and a maintainer's removal is logged without its text", async () => {
  const { id, ids, slug, ann, bob, owner, commentId } = await makeThread();
  for (const caller of [bob, owner]) {
    await revealFinding(caller, id);
    expect(await codeOf(editComment(caller, id, commentId, { body: "No" }))).toBe("forbidden");
  }
  expect(await codeOf(removeComment(bob, id, commentId))).toBe("forbidden");
  expect(await codeOf(removeComment(owner, ids[1], commentId))).toBe("not_found");
  expect(await editComment(ann, id, commentId, { body: "Stored" })).toMatchObject({
    body: "Stored",
    line: null,
    editedAt: expect.any(String),
  });
  const own = await postComment(ann, id, { body: "Again" });
  await withdrawVote(ann, id);
  await removeComment(ann, id, String(own.id));
  await removeComment(owner, id, commentId);
  expect((await viewThread(bob, id)).items).toEqual([]);
  const { changes } = await viewChanges(owner, slug, {});
  expect(changes.filter(({ setting }) => setting === "removedComment")).toMatchObject([
    { actor: { name: "owner" }, member: { name: "ann" }, finding: { id }, after: "true" },
  ]);
});

test("a comment that is sent twice is stored once, and another's key does not reach it", async () => {
  const { id, ann, bob } = await makeThread();
  const send = (caller, body) => postComment(caller, id, { body, key: "one" });
  const [first, twin] = await Promise.all([send(ann, "Hm"), send(ann, "Hm")]);
  expect(twin).toEqual(first);
  await send(ann, "Hm, no");
  await revealFinding(bob, id);
  await send(bob, "Yes");
  expect((await viewThread(ann, id)).items.slice(1).map(({ body }) => body)).toEqual(["Hm, no", "Yes"]);
});

test("bad input, a full thread and an excluded writer are refused", async () => {
  const { id, project, ann } = await makeThread();
  const bad = [
    {},
    { body: " \n" },
    { body: "a".repeat(10_001) },
    { body: "a", line: 0 },
    { body: "a", revision: 9 },
  ];
  for (const input of bad) expect(await codeOf(postComment(ann, id, input))).toBe("invalid_input");
  expect((await postComment(ann, id, { body: "a\0b" })).body).toBe("a\uFFFDb");
  const filler = { findingId: id, authorId: ann.reviewer.id, body: "a", revision: 1 };
  await db().comment.createMany({ data: Array(498).fill(filler) });
  await expect(postComment(ann, id, { body: "a" })).rejects.toThrow("is full");
  await setStanding(project.id, ann.reviewer.id, { isExcluded: true });
  await expect(postComment(ann, id, { body: "a" })).rejects.toThrow("excluded");
});

test("a comment's line follows code that moves, and is marked once the code is other code", async () => {
  await analyzeJobs(JOBS);
  const owner = await ownerCaller();
  const { id, projectId, flaggedLine } = await findingWith("tar x");
  await revealFinding(owner, id);
  const comment = await postComment(owner, id, { body: "Here", line: flaggedLine + 1 });
  expect(await deleteUnjudged(projectId, [id])).toBe(0);

  const header = "import os\nimport re\nimport sys\n";
  await analyzeJobs(JOBS, { commit: "b", header });
  const line = flaggedLine + 3;
  expect((await viewThread(owner, id)).items).toMatchObject([{ line, isAboutOlderCode: false }]);
  await analyzeJobs({ ...JOBS, restore: '"tar xf " + restore_path' }, { commit: "c", header });
  const edited = await editComment(owner, id, String(comment.id), { body: "There", line });
  expect(edited).toMatchObject({ line, isAboutOlderCode: true });
});
