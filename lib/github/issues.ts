import { z } from "zod";
import { DELETED_AUTHOR, type Issue } from "@/lib/finding/issue";
import { verdictOfReaction } from "@/lib/finding/verdict";
import { type Github, ownerAndName } from "./client";
import { GithubError } from "./failure";
import {
  pageInfo,
  REACTION_FIELDS,
  type Reactions,
  reactable,
  readReactions,
  viewerReactions,
} from "./reactions";
import { REPOSITORY_FIELDS, repositoryFacts } from "./repository";

export type TrackedIssue = { issue: Issue; reactions: Reactions };

const ISSUE_FIELDS = `
  number title body state createdAt updatedAt lastEditedAt
  author { __typename login }
  labels(first: 100) { nodes { name } }
  ${REACTION_FIELDS}`;

const issueNode = reactable.extend({
  number: z.int32(),
  title: z.string(),
  body: z.string(),
  state: z.string(),
  createdAt: z.coerce.date(),
  updatedAt: z.coerce.date(),
  lastEditedAt: z.coerce.date().nullable(),
  author: z.object({ __typename: z.string(), login: z.string() }).nullable(),
  labels: z.object({ nodes: z.array(z.object({ name: z.string() }).nullable()) }).nullable(),
});

async function track(
  github: Github,
  tracker: string,
  node: z.output<typeof issueNode>,
): Promise<TrackedIssue> {
  const { number, title, body, updatedAt, author } = node;
  // GraphQL leaves off the suffix that a bot has everywhere else.
  const login = author?.__typename === "Bot" ? author.login.replace(/(?:\[bot\])?$/, "[bot]") : author?.login;
  const issue: Issue = {
    tracker,
    number,
    title,
    body,
    updatedAt,
    editedAt: node.lastEditedAt ?? undefined,
    author: login?.toLowerCase() ?? DELETED_AUTHOR,
    state: node.state === "CLOSED" ? "closed" : "open",
    labels: node.labels?.nodes.flatMap((label) => label?.name ?? []),
  };
  return { issue, reactions: await readReactions(github, node) };
}

// By creation: a cursor holds the sort value, so any other order loses issues that change meanwhile.
const PAGE = `query Issues($owner: String!, $name: String!, $size: Int!, $after: String, $direction: OrderDirection!) {
  repository(owner: $owner, name: $name) {
    ${REPOSITORY_FIELDS}
    issues(first: $size, after: $after, orderBy: { field: CREATED_AT, direction: $direction }) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes { ${ISSUE_FIELDS} }
    }
  }
}`;

export async function fetchIssuePage(
  github: Github,
  tracker: string,
  page: { size: number; after: string | null; direction: "ASC" | "DESC" },
) {
  const connection = z.object({ totalCount: z.number(), pageInfo, nodes: z.array(issueNode.nullable()) });
  const schema = z.object({ repository: repositoryFacts.extend({ issues: connection }) });
  const { issues, ...repository } = (await github.read(PAGE, { ...ownerAndName(tracker), ...page }, schema))
    .repository;
  const tracked: TrackedIssue[] = [];
  for (const node of issues.nodes.filter((entry) => entry !== null)) {
    const { issue, reactions } = await track(github, tracker, node);
    // GitHub has been seen to cut short the lists within a big page, with no error.
    tracked.push({ issue, reactions: { ...reactions, isComplete: false } });
  }
  return {
    repository,
    issues: tracked,
    unreadable: issues.nodes.length - tracked.length,
    lastCreatedAt: issues.nodes.at(-1)?.createdAt,
    total: issues.totalCount,
    ...issues.pageInfo,
  };
}

export type IssuePage = Awaited<ReturnType<typeof fetchIssuePage>>;

/** Reads `fields` of one issue, and the repository's facts with them. Node ids have two spellings, so it goes by number. */
export async function readIssue<Schema extends z.ZodType>(
  github: Github,
  { tracker, number }: { tracker: string; number: number },
  fields: string,
  schema: Schema,
) {
  const query = `query Issue($owner: String!, $name: String!, $number: Int!) {
    repository(owner: $owner, name: $name) { ${REPOSITORY_FIELDS} issue(number: $number) { ${fields} } }
  }`;
  const answer = z.object({
    repository: repositoryFacts.extend({ issue: z.unknown().pipe(schema as z.ZodType) }),
  });
  const { issue, ...repository } = (await github.read(query, { ...ownerAndName(tracker), number }, answer))
    .repository;
  return { repository, issue: issue as z.output<Schema> };
}

export async function fetchIssue(github: Github, address: { tracker: string; number: number }) {
  const { repository, issue } = await readIssue(github, address, ISSUE_FIELDS, issueNode);
  return { repository, ...(await track(github, address.tracker, issue)) };
}

/** What the token's own user has reacted with, and whether they could react. */
export async function fetchOwnReactions(github: Github, address: { tracker: string; number: number }) {
  const schema = reactable.extend({ locked: z.boolean() });
  const { repository, issue } = await readIssue(github, address, `locked ${REACTION_FIELDS}`, schema);
  const contents = viewerReactions(issue);
  return {
    repository,
    issueId: issue.id,
    isLocked: issue.locked,
    contents,
    verdicts: contents.flatMap((content) => verdictOfReaction(content) || []),
    readAll: () => readReactions(github, issue),
  };
}

/** Returns the new issue's number. GitHub files it again if it is sent again. */
export async function createIssue(
  github: Github,
  repositoryId: string,
  text: { title: string; body: string },
) {
  const payload = await github.mutate("createIssue", { repositoryId, ...text }, "issue { number }");
  const created = z.object({ issue: z.object({ number: z.int32() }) }).safeParse(payload);
  if (!created.success) throw new GithubError("no-answer", "GitHub did not name the new issue.");
  return created.data.issue.number;
}
