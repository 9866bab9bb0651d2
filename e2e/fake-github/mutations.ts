// Where GitHub does not promise that repeating a write is harmless, the fake refuses it or does it twice.
import { type Context, findNode, idOf, issueView, labelView, refusal } from "./graph";
import { Issue, type Repository } from "./world";

const BODY_CHARACTERS = 65_536;

const notPermitted = (mutation: string, { viewer }: Context) =>
  refusal("FORBIDDEN", `${viewer.login} does not have the correct permissions to execute \`${mutation}\``);

function writable<Node extends Issue | Repository>(id: string, mutation: string, context: Context): Node {
  const node = findNode(id, context);
  const { name, appAccess, isArchived, blocked } = node instanceof Issue ? node.repository : node;
  const { resourceOwner } = context.token;
  if (resourceOwner && !name.startsWith(`${resourceOwner}/`))
    throw refusal("FORBIDDEN", "Resource not accessible by personal access token");
  const access = context.viewer === context.world.serverUser ? "granted" : appAccess;
  if (access === "not-installed") throw refusal("FORBIDDEN", "Resource not accessible by integration");
  if (access === "restricted")
    throw refusal("FORBIDDEN", "The organization has enabled OAuth App access restrictions.");
  if (isArchived) throw refusal("UNPROCESSABLE", "Repository was archived so is read-only");
  if (blocked.includes(context.viewer.login)) throw notPermitted(mutation, context);
  return node as Node;
}

function checkedBody(body: string): string {
  if (body.length <= BODY_CHARACTERS) return body;
  throw refusal("UNPROCESSABLE", `Body is too long (maximum is ${BODY_CHARACTERS} characters)`);
}

const labelNames = ({ labels }: Repository, ids: string[]) =>
  ids.map((id) => {
    const label = labels.find((candidate) => candidate.id === idOf(id));
    if (!label) throw refusal("NOT_FOUND", `Could not resolve to a node with the global id of '${id}'`);
    return label.name;
  });

export const mutations = {
  addReaction({ input: { subjectId, content } }, context: Context) {
    const issue = writable<Issue>(subjectId, "AddReaction", context);
    if (issue.isLocked) throw notPermitted("AddReaction", context);
    if (issue.reactionsOf(context.viewer.login).includes(content))
      throw refusal("UNPROCESSABLE", "That reaction is already there.");
    issue.react(context.viewer.login, content);
    return {};
  },

  removeReaction({ input: { subjectId, content } }, context: Context) {
    const issue = writable<Issue>(subjectId, "RemoveReaction", context);
    if (issue.isLocked || !issue.reactionsOf(context.viewer.login).includes(content))
      throw notPermitted("RemoveReaction", context);
    issue.unreact(context.viewer.login, content);
    return {};
  },

  createLabel({ input: { repositoryId, name } }, context: Context) {
    const repository = writable<Repository>(repositoryId, "CreateLabel", context);
    if (repository.labelNamed(name)) throw refusal("UNPROCESSABLE", "Name has already been taken");
    return { label: labelView(repository.addLabel(name), context) };
  },

  deleteLabel({ input: { id } }, context: Context) {
    const hasIt = ({ labels }: Repository) => labels.some((label) => label.id === idOf(id));
    const repository = [...context.world.repositories.values()].find(hasIt);
    if (!repository) throw refusal("NOT_FOUND", `Could not resolve to a node with the global id of '${id}'`);
    const [name] = labelNames(writable<Repository>(`N_${repository.id}`, "DeleteLabel", context), [id]);
    repository.labels = repository.labels.filter((label) => label.name !== name);
    for (const issue of repository.issues) issue.labels = issue.labels.filter((held) => held !== name);
    return {};
  },

  addLabelsToLabelable({ input: { labelableId, labelIds } }, context: Context) {
    const issue = writable<Issue>(labelableId, "AddLabelsToLabelable", context);
    issue.addLabels(labelNames(issue.repository, labelIds));
    return {};
  },

  removeLabelsFromLabelable({ input: { labelableId, labelIds } }, context: Context) {
    const issue = writable<Issue>(labelableId, "RemoveLabelsFromLabelable", context);
    const removed = labelNames(issue.repository, labelIds);
    issue.edit({ labels: issue.labels.filter((name) => !removed.includes(name)) });
    return {};
  },

  closeIssue({ input: { issueId } }, context: Context) {
    writable<Issue>(issueId, "CloseIssue", context).edit({ state: "CLOSED" });
    return {};
  },

  reopenIssue({ input: { issueId } }, context: Context) {
    writable<Issue>(issueId, "ReopenIssue", context).edit({ state: "OPEN" }, context.viewer.login);
    return {};
  },

  addComment({ input: { subjectId, body } }, context: Context) {
    const issue = writable<Issue>(subjectId, "AddComment", context);
    if (issue.isLocked) throw refusal("UNPROCESSABLE", "Unable to create comment because issue is locked.");
    issue.comment(context.viewer.login, checkedBody(body));
    return {};
  },

  createIssue({ input: { repositoryId, title, body = "" } }, context: Context) {
    const repository = writable<Repository>(repositoryId, "CreateIssue", context);
    const issue = repository.addIssue({ title, body: checkedBody(body), author: context.viewer.login });
    return { issue: issueView(issue, context) };
  },
};
