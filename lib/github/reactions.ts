import { z } from "zod";
import type { GithubUser } from "@/lib/db/people/reviewers";
import { DELETED_AUTHOR } from "@/lib/finding/issue";
import { type Verdict, verdictOfReaction } from "@/lib/finding/verdict";
import type { Github } from "./client";
import { failedWith } from "./failure";

type Reaction = GithubUser & { verdict: Verdict; createdAt: Date };

/** People's verdict reactions on one issue. Only a complete list shows that a reaction is gone. */
export type Reactions = { list: Reaction[]; isComplete: boolean };

const PAGE_FIELDS =
  "pageInfo { hasNextPage endCursor } nodes { content createdAt user { databaseId login } }";

const MOST_REACTORS = 100;

// Only `reactors` says who is not a person. Any field of an organization would need the scope `read:org`.
export const REACTION_FIELDS = `
  id
  reactions(first: 100) { ${PAGE_FIELDS} }
  reactionGroups {
    content
    viewerHasReacted
    reactors(first: ${MOST_REACTORS}) {
      nodes { __typename ... on User { databaseId } ... on Bot { databaseId } ... on Mannequin { databaseId } }
    }
  }`;

export const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });

const reactionPage = z.object({
  pageInfo,
  nodes: z.array(
    z
      .object({
        content: z.string(),
        createdAt: z.coerce.date(),
        user: z.object({ databaseId: z.number().nullable(), login: z.string() }).nullable(),
      })
      .nullable(),
  ),
});

const reactor = z.object({ __typename: z.string(), databaseId: z.number().nullish() }).nullable();

export const reactable = z.object({
  id: z.string(),
  reactions: reactionPage,
  reactionGroups: z
    .array(
      z.object({
        content: z.string(),
        viewerHasReacted: z.boolean(),
        reactors: z.object({ nodes: z.array(reactor) }),
      }),
    )
    .nullable(),
});
type Reactable = z.output<typeof reactable>;

const MORE = `query MoreReactions($id: ID!, $after: String) {
  node(id: $id) { ... on Issue { reactions(first: 100, after: $after) { ${PAGE_FIELDS} } } }
}`;

export async function fetchMoreReactions(github: Github, id: string, after: string | null) {
  const schema = z.object({ node: z.object({ reactions: reactionPage }) });
  return (await github.read(MORE, { id, after }, schema)).node.reactions;
}

/** Follows the list past its first page. */
export async function readReactions(github: Github, issue: Reactable): Promise<Reactions> {
  const nodes = [...issue.reactions.nodes];
  let { pageInfo } = issue.reactions;
  try {
    while (pageInfo.hasNextPage) {
      const reactions = await fetchMoreReactions(github, issue.id, pageInfo.endCursor);
      nodes.push(...reactions.nodes);
      pageInfo = reactions.pageInfo;
    }
  } catch (error) {
    if (!failedWith(error, "not-found")) throw error;
  }

  const list = nodes.flatMap((node) => {
    const verdict = node && verdictOfReaction(node.content);
    const { databaseId, login = "" } = node?.user ?? {};
    const hasPersonsName = login !== DELETED_AUTHOR && !login.endsWith("[bot]");
    return node && verdict && databaseId && hasPersonsName && mayBePerson(issue, node.content, databaseId)
      ? [{ githubId: databaseId, login, verdict, createdAt: node.createdAt }]
      : [];
  });
  return { list, isComplete: !pageInfo.hasNextPage && !nodes.includes(null) };
}

/** An organization comes with no id, so it is whoever is missing from a whole list of reactors that has one. */
function mayBePerson({ reactionGroups }: Reactable, content: string, id: number): boolean {
  const reactors = reactionGroups?.find((group) => group.content === content)?.reactors.nodes ?? [];
  const listed = reactors.find((node) => node?.databaseId === id);
  if (listed) return listed.__typename === "User";
  return reactors.length === MOST_REACTORS || !reactors.some((node) => node?.__typename === "Organization");
}

export const viewerReactions = (issue: Reactable): string[] =>
  (issue.reactionGroups ?? []).flatMap((group) => (group.viewerHasReacted ? group.content : []));

/** `content` is GitHub's name for the emoji. */
export const addReaction = (github: Github, subjectId: string, content: string) =>
  github.mutate("addReaction", { subjectId, content });

export const removeReaction = (github: Github, subjectId: string, content: string) =>
  github.mutate("removeReaction", { subjectId, content });
