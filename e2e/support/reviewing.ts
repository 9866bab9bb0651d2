import { db } from "@/lib/db/engine/client";
import { restIssues } from "@/test/issues";
import { makeProject } from "@/test/site";
import { expect, openReview, signIn } from "./fixtures";

export const storedVotes = async () =>
  (
    await db().vote.findMany({
      where: { verdict: { not: null } },
      include: { finding: true },
      orderBy: { finding: { number: "asc" } },
    })
  ).map(({ finding, verdict, reason, line }) =>
    [finding.number, verdict, reason, line].filter((part) => part !== null),
  );

export async function startReviewing(page, issues = restIssues(5)) {
  const site = await makeProject({ issues, isPublic: true });
  await site.member("voter");
  await signIn(page, "voter");
  await openReview(page, "/p/depot/review");
  return site;
}

export const expectFinding = (page, number) =>
  expect(page.getByRole("link", { name: `issue #${number}` })).toBeVisible();

export const banner = (page) => page.getByRole("main").getByRole("alert");
export const strip = (page) => page.getByRole("region", { name: "Previous finding" });
