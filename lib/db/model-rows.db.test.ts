// Each query in SQL that gives a model's rows must give what Prisma would.
import { expect, test } from "vitest";
import { findingQuery } from "@/lib/finding/filters";
import { castVote } from "@/lib/review/cast-vote";
import { makeProject } from "@/test/site";
import { db } from "./engine/client";
import { findFinding } from "./findings/findings";
import { firstInTier } from "./findings/queue";
import { searchFindings } from "./findings/search";
import { findApiToken, findSession, insertApiToken } from "./people/credentials";
import { ensureLocalUser } from "./people/reviewers";
import { membershipByFinding, membershipBySlug } from "./projects/memberships";
import { getProject } from "./projects/projects";
import { insertTracker } from "./trackers/trackers";
import { findVote, makeVotesFinal } from "./votes/votes";

const BIG_ID = 2n ** 60n + 1n;

test("projects, with and without a tracker", async () => {
  const { slug, project, ids, member } = await makeProject();
  const { reviewer } = await member("voter", "expert");
  expect(await membershipBySlug(null, slug)).toStrictEqual({
    project: await getProject(project.id),
    role: null,
  });

  await db().project.updateMany({ data: { model: { audited: 1 } } });
  await insertTracker({
    projectId: project.id,
    name: "a/b",
    githubId: BIG_ID,
    isPrivate: true,
    sweptAt: new Date(),
  });
  expect(await membershipByFinding(reviewer.id, ids[0])).toStrictEqual({
    project: await getProject(project.id),
    role: "expert",
  });
});

test("the holders of tokens and sessions", async () => {
  const created = await db().reviewer.create({
    data: { name: "voter", githubId: BIG_ID, siteRole: "expert" },
  });
  const userId = await ensureLocalUser(created);
  const reviewer = await db().reviewer.findUniqueOrThrow({ where: { userId } });
  const scope = { projectId: null, role: "reviewer", isCi: true };
  const secret = await insertApiToken({ reviewerId: reviewer.id, ...scope });
  expect(await findApiToken(secret)).toStrictEqual({ ...scope, reviewer });

  const expiresAt = new Date(Date.now() + 60_000);
  await db().session.create({ data: { id: "1", token: "token", userId, expiresAt } });
  expect(await findSession("token")).toStrictEqual({ id: "1", expiresAt, linkOffer: null, reviewer });
});

test("votes and findings", async () => {
  const { project, ids, owner } = await makeProject();
  await castVote(owner, ids[0], { verdict: "bug", reason: "It is kept.", line: 11 });
  await db().vote.updateMany({ data: { agreed: ["bug", "desirable"], attempted: ["mitigated"] } });
  await db().finding.updateMany({
    data: { reactionCounts: { bug: 1 }, cwes: ["CWE-89"], securitySeverity: 7.5 },
  });
  expect(await findVote(ids[0], owner.reviewer.id)).toStrictEqual(await db().vote.findFirstOrThrow());

  const [bug, unreviewed] = [await findFinding(ids[0]), await findFinding(ids[1])];
  const viewer = { project, reviewerId: owner.reviewer.id, seesAll: false };
  expect(await firstInTier("unopened", viewer, { filters: {}, except: [] })).toStrictEqual(unreviewed);
  await makeVotesFinal(owner.reviewer.id, project.id);
  const { rows } = await searchFindings(findingQuery.parse({}), viewer);
  expect(rows[0]).toStrictEqual({
    ...bug,
    isRevealed: true,
    showsConsensus: true,
    ownVerdict: "bug",
    isOwnStale: false,
    cannotTell: false,
  });
});
