// The world as GitHub's GraphQL types. graphql-js calls any field that is a function.
import { Issue, type Reaction, type Repository, type Token, type User, type World } from "./world";

export type Context = { world: World; viewer: User; token: Token; usesLegacyIds: boolean };
type Page = { first?: number; after?: string | null; orderBy?: { field: string; direction: string } };

const EMOJI = ["THUMBS_UP", "THUMBS_DOWN", "LAUGH", "HOORAY", "CONFUSED", "HEART", "ROCKET", "EYES"];
const BLOB_BYTES = 512_000;

/** GitHub puts `type` at the top of each error. */
export const refusal = (type: string, message: string) => Object.assign(new Error(message), { type });

/** One node has two spellings of its id, and both are accepted. */
const nodeId = (id: number, { usesLegacyIds }: Context) => (usesLegacyIds ? btoa(`05:N${id}`) : `N_${id}`);
export const idOf = (text: string) => Number(/\d+$/.exec(text.startsWith("N_") ? text : atob(text))?.[0]);

/** A cursor holds the sort value, so removing earlier entries does not move it. */
function connection<Item extends { id: number }>(items: Item[], page: Page, view: (item: Item) => unknown) {
  const sign = page.orderBy?.direction === "DESC" ? -1 : 1;
  const after = page.after ? sign * Number(atob(page.after)) : -Infinity;
  const rest = (sign < 0 ? items.toReversed() : items).filter(({ id }) => sign * id > after);
  const shown = rest.slice(0, page.first);
  const last = shown.at(-1);
  return {
    totalCount: items.length,
    pageInfo: { hasNextPage: rest.length > shown.length, endCursor: last ? btoa(String(last.id)) : null },
    nodes: () => shown.map(view),
  };
}

const actor = ({ type, id, login, isDeleted }: User) =>
  isDeleted ? null : { __typename: type, databaseId: id, login };

// How a bot looks in `Reaction.user` is not documented, so here it looks just like a person.
const reactionView = ({ content, createdAt, user, isUnreadable }: Reaction) =>
  isUnreadable ? null : { content, createdAt, user: actor(user) };

const reactionGroups = (issue: Issue, { viewer }: Context) =>
  EMOJI.map((content) => {
    const held = issue.reactions.filter((reaction) => reaction.content === content);
    return {
      content,
      viewerHasReacted: held.some(({ user }) => user === viewer),
      reactors: (page: Page) => connection(held, page, ({ user }) => actor(user)),
    };
  });

export const labelView = (label: { id: number; name: string }, context: Context) => ({
  id: nodeId(label.id, context),
  name: label.name,
});

export function issueView(issue: Issue, context: Context) {
  const { number, title, body, state, createdAt, updatedAt, lastEditedAt, repository } = issue;
  const labels = () => repository.labels.filter(({ name }) => issue.labels.includes(name));
  return {
    __typename: "Issue",
    id: nodeId(issue.id, context),
    ...{ number, title, body, state, createdAt, updatedAt, lastEditedAt },
    locked: issue.isLocked,
    author: actor(issue.author),
    labels: (page: Page) => connection(labels(), page, (label) => labelView(label, context)),
    reactions: (page: Page) => connection(issue.reactions, page, reactionView),
    reactionGroups: () => reactionGroups(issue, context),
    comments: (page: Page) => connection(issue.comments, page, ({ body }) => ({ body })),
    timelineItems: (page: Page) =>
      connection(issue.reopenings, page, ({ by }) => ({ __typename: "ReopenedEvent", actor: actor(by) })),
  };
}

function gitObject({ files }: Repository, expression: string) {
  const content = files.get(expression);
  if (content !== undefined) {
    const bytes = Buffer.from(content);
    const text = typeof content === "string" ? bytes.subarray(0, BLOB_BYTES).toString() : null;
    return { __typename: "Blob", text, isTruncated: bytes.length > BLOB_BYTES };
  }
  const folder = expression.endsWith(":") ? expression : `${expression}/`;
  const inside = [...files.keys()].filter((key) => key.startsWith(folder));
  const types = new Map(
    inside
      .map((key) => key.slice(folder.length).split("/"))
      .map(([name, more]) => [name, more ? "tree" : "blob"]),
  );
  const entries = [...types].map(([name, type]) => ({ name, type }));
  return entries.length > 0 ? { __typename: "Tree", entries } : null;
}

function repositoryView(repository: Repository, context: Context) {
  const { id, description, isPrivate, isArchived } = repository;
  return {
    id: nodeId(id, context),
    databaseId: id,
    ...{ description, isPrivate, isArchived },
    issues: (page: Page) => {
      if (page.orderBy?.field !== "CREATED_AT")
        throw new Error("The fake lists issues only by CREATED_AT, the order that loses none.");
      return connection(repository.issues, page, (issue) =>
        issue.isUnreadable ? null : issueView(issue, context),
      );
    },
    issue: ({ number }: { number: number }) => {
      const issue = repository.issue(number);
      if (!issue) throw refusal("NOT_FOUND", `Could not resolve to an Issue with the number of ${number}.`);
      return issueView(issue, context);
    },
    label: ({ name }: { name: string }) => {
      const label = repository.labelNamed(name);
      return label && labelView(label, context);
    },
    object: ({ expression }: { expression: string }) => gitObject(repository, expression),
  };
}

const canSee = ({ isPrivate, isHiddenFromServer, collaborators }: Repository, { world, viewer }: Context) =>
  !isPrivate || (viewer === world.serverUser && !isHiddenFromServer) || collaborators.includes(viewer.login);

export function findNode(id: string, context: Context): Issue | Repository {
  const node = context.world.nodes.get(idOf(id));
  if (node && canSee(node instanceof Issue ? node.repository : node, context)) return node;
  throw refusal("NOT_FOUND", `Could not resolve to a node with the global id of '${id}'`);
}

export const queries = {
  viewer: (_: unknown, { viewer }: Context) => actor(viewer),
  user: ({ login }: { login: string }, { world }: Context) => {
    const user = world.findUser(login);
    if (user?.type === "User" && !user.isDeleted) return actor(user);
    throw refusal("NOT_FOUND", `Could not resolve to a User with the login of '${login}'.`);
  },
  repository: ({ owner, name }: { owner: string; name: string }, context: Context) => {
    const repository = context.world.repositories.get(`${owner}/${name}`.toLowerCase());
    if (repository && canSee(repository, context)) return repositoryView(repository, context);
    throw refusal("NOT_FOUND", `Could not resolve to a Repository with the name '${owner}/${name}'.`);
  },
  node: ({ id }: { id: string }, context: Context) => issueView(findNode(id, context) as Issue, context),
};
