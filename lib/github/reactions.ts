import { z } from "zod";
import type { GithubUser } from "@/lib/db/people/reviewers";
import { DELETED_AUTHOR } from "@/lib/finding/issue";
import { VERDICT_REACTIONS, type Verdict, verdictOfReaction } from "@/lib/finding/verdict";
import type { Github } from "./client";
import { failedWith } from "./failure";

type Reaction = GithubUser & { verdict: Verdict; createdAt: Date };

/** People's verdict reactions on one issue. Only a complete list shows that a reaction is gone. */
export type Reactions = { list: Reaction[]; isComplete: boolean };

const PAGE_FIELDS =
  "pageInfo { hasNextPage endCursor } nodes { content createdAt user { databaseId login } }";

// Only `reactors` says who is not a person.
export const REACTION_FIELDS = `
  id
  reactions(first: 100) { ${PAGE_FIELDS} }
  reactionGroups {
    content
    viewerHasReacted
    reactors(first: 100) {
      nodes { ... on Bot { databaseId } ... on Mannequin { databaseId } ... on Organization { databaseId } }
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

const nonPerson = z.object({ databaseId: z.number().nullish() }).nullable();

export const reactable = z.object({
  id: z.string(),
  reactions: reactionPage,
  reactionGroups: z
    .array(
      z.object({
        content: z.string(),
        viewerHasReacted: z.boolean(),
        reactors: z.object({ nodes: z.array(nonPerson) }),
      }),
    )
    .nullable(),
});
type Reactable = z.output<typeof reactable>;

const MORE = `query MoreReactions($id: ID!, $after: String) {
  node(id: $id) { ... on Issue { reactions(first: 100, after: $after) { ${PAGE_FIELDS} } } }
}`;

/** Follows the list past its first page. */
export async function readReactions(github: Github, issue: Reactable): Promise<Reactions> {
  const nodes = [...issue.reactions.nodes];
  let { pageInfo } = issue.reactions;
  try {
    while (pageInfo.hasNextPage) {
      const schema = z.object({ node: z.object({ reactions: reactionPage }) });
      const { reactions } = (await github.read(MORE, { id: issue.id, after: pageInfo.endCursor }, schema))
        .node;
      nodes.push(...reactions.nodes);
      pageInfo = reactions.pageInfo;
    }
  } catch (error) {
    if (!failedWith(error, "not-found")) throw error;
  }

  const nonPeople = new Set(
    issue.reactionGroups?.flatMap((group) => group.reactors.nodes.map((node) => node?.databaseId)),
  );
  const list = nodes.flatMap((node) => {
    const verdict = node && verdictOfReaction(node.content);
    const { databaseId, login = "" } = node?.user ?? {};
    const isPerson =
      databaseId && !nonPeople.has(databaseId) && login !== DELETED_AUTHOR && !login.endsWith("[bot]");
    return node && verdict && isPerson
      ? [{ githubId: databaseId, login, verdict, createdAt: node.createdAt }]
      : [];
  });
  return { list, isComplete: !pageInfo.hasNextPage && !nodes.includes(null) };
}

export const viewerVerdicts = (issue: Reactable): Verdict[] =>
  (issue.reactionGroups ?? []).flatMap(
    (group) => (group.viewerHasReacted && verdictOfReaction(group.content)) || [],
  );

export const addReaction = (github: Github, subjectId: string, verdict: Verdict) =>
  github.mutate("addReaction", { subjectId, content: VERDICT_REACTIONS[verdict] });

export const removeReaction = (github: Github, subjectId: string, verdict: Verdict) =>
  github.mutate("removeReaction", { subjectId, content: VERDICT_REACTIONS[verdict] });
