import { type Caller, isOwner, requireAccess } from "@/lib/accounts/access";
import { accountKindOf } from "@/lib/db/people/account-kind";
import { listInvitations } from "@/lib/db/people/credentials";
import { listParticipants } from "@/lib/db/projects/participants";
import { listFormerNames } from "@/lib/db/projects/projects";
import { findSourceTracker } from "@/lib/db/trackers/trackers";
import { wordingOf } from "@/lib/finding/project-wording";
import { hasServerToken } from "@/lib/github/client";
import { countLeavingScope } from "./path-rules";

const MOST_MEMBERS_LISTED = 50;

export type ProjectSettings = Awaited<ReturnType<typeof viewSettings>>;

/** `search` narrows the members by name, since a public project can have thousands. */
export async function viewSettings(caller: Caller, slug: string, search = "") {
  const { project, reviewer: viewer } = await requireAccess(caller, slug, "maintainer", "to read");
  const { description, isPublic, isSample, threshold, agreeingVotes, includesTests, includesVendored } =
    project;
  const members = (await listParticipants(project.id))
    .filter(
      ({ reviewer }) =>
        !reviewer.isOwner && reviewer.name.toLowerCase().includes(search.trim().toLowerCase()),
    )
    .map(({ reviewer, role, isExcluded }) => ({
      id: reviewer.id,
      name: reviewer.name,
      account: reviewer.isModel ? ("model" as const) : accountKindOf(reviewer),
      role,
      isExcluded,
      isViewer: reviewer.id === viewer.id,
    }));
  return {
    slug: project.slug,
    formerNames: await listFormerNames(project.id),
    isArchived: project.archivedAt !== null,
    description,
    isPublic,
    isSample,
    sharesAllSource: project.sharesAllSource,
    /** Null once the project knows every language's test and vendored paths. */
    wouldLeaveScope: project.hasGoPathsOnly ? await countLeavingScope(project) : null,
    rules: {
      threshold,
      agreeingVotes,
      crowdSettlesDesirable: project.crowdSettlesDesirable,
      includesTests,
      includesVendored,
    },
    wording: wordingOf(project),
    tags: project.tags,
    members: { search, count: members.length, listed: members.slice(0, MOST_MEMBERS_LISTED) },
    invitations: await listInvitations(project.id),
    hasServerToken: hasServerToken(),
    /** A tracker that findings came from, while the project is tied to none. */
    untiedTracker: project.tracker ? null : await findSourceTracker(project.id),
    /** Null for anyone but the site's owner. */
    ownerOnly: isOwner(caller) ? { privateRepositories: project.privateRepositories } : null,
  };
}
