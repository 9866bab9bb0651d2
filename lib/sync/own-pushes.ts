import { type Caller, requireSession } from "@/lib/accounts/access";
import { readableProjects } from "@/lib/accounts/readable-projects";
import { groupBy } from "@/lib/collections";
import { retryPushesOf, summarizeOwnPushes } from "@/lib/db/trackers/pushes";
import { describeProblem, isMendedBySigningIn } from "@/lib/github/push-problems";

export type OwnPushes = Awaited<ReturnType<typeof viewOwnPushes>>;

/** How many of the caller's votes are on their way to GitHub, and what holds up the others. */
export async function viewOwnPushes(caller: Caller) {
  const groups = await summarizeOwnPushes(requireSession(caller).id);
  const projects = groups.length > 0 ? await readableProjects(caller) : [];
  const byProblem = groupBy(groups, ({ problem }) => problem);
  const total = (some: typeof groups = []) => some.reduce((sum, { count }) => sum + count, 0);
  return {
    waiting: total(byProblem.get(null)),
    problems: [...byProblem].flatMap(([code, held]) => {
      const [first] = held;
      if (code === null || !first) return [];
      const { cause, remedy, reach } = describeProblem(code);
      const slug = projects.find(({ id }) => id === first.projectId)?.slug;
      const example = reach === "issue" && slug ? { slug, id: first.findingId } : null;
      return { code, count: total(held), cause, remedy, needsSignIn: isMendedBySigningIn(code), example };
    }),
  };
}

export const retryOwnPushes = async (caller: Caller): Promise<void> =>
  retryPushesOf(requireSession(caller).id);
