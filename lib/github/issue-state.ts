import { z } from "zod";
import { type Github, ownerAndName } from "./client";
import { GithubError } from "./failure";
import { readIssue } from "./issues";
import { pageInfo } from "./reactions";

const FIELDS = `
  id state locked
  labels(first: 100) { nodes { id name } }
  timelineItems(first: 100, itemTypes: [REOPENED_EVENT]) { nodes { ... on ReopenedEvent { actor { login } } } }`;

const issueState = z.object({
  id: z.string(),
  state: z.string(),
  locked: z.boolean(),
  labels: z.object({ nodes: z.array(z.object({ id: z.string(), name: z.string() })) }),
  timelineItems: z.object({
    nodes: z.array(z.object({ actor: z.object({ login: z.string() }).nullable() }).nullable()),
  }),
});

export async function fetchIssueState(github: Github, address: { tracker: string; number: number }) {
  const { repository, issue } = await readIssue(github, address, FIELDS, issueState);
  return {
    repository,
    id: issue.id,
    isOpen: issue.state === "OPEN",
    isLocked: issue.locked,
    labelIds: new Map(issue.labels.nodes.map(({ name, id }) => [name, id])),
    /** Who reopened it, each time. Null for someone unknown. */
    reopeners: issue.timelineItems.nodes.map((event) => event?.actor?.login ?? null),
  };
}

const COMMENTS = `query Comments($id: ID!, $after: String) {
  node(id: $id) { ... on Issue { comments(first: 100, after: $after) { pageInfo { hasNextPage endCursor } nodes { body } } } }
}`;

export async function hasCommentWith(github: Github, issueId: string, marker: string): Promise<boolean> {
  const page = z.object({ pageInfo, nodes: z.array(z.object({ body: z.string() })) });
  const schema = z.object({ node: z.object({ comments: page }) });
  let after: string | null = null;
  do {
    const comments: z.output<typeof page> = (await github.read(COMMENTS, { id: issueId, after }, schema)).node
      .comments;
    if (comments.nodes.some(({ body }) => body.includes(marker))) return true;
    after = comments.pageInfo.hasNextPage ? comments.pageInfo.endCursor : null;
  } while (after);
  return false;
}

const LABEL = `query Label($owner: String!, $name: String!, $label: String!) {
  repository(owner: $owner, name: $name) { id label(name: $label) { id } }
}`;

export async function findLabel(github: Github, tracker: string, label: string) {
  const node = z.object({ id: z.string() });
  const answer = z.object({ repository: node.extend({ label: node.nullable() }) });
  const { repository } = await github.read(LABEL, { ...ownerAndName(tracker), label }, answer);
  return { repositoryId: repository.id, labelId: repository.label?.id ?? null };
}

export async function ensureLabel(github: Github, tracker: string, label: string): Promise<string> {
  const { repositoryId, labelId } = await findLabel(github, tracker, label);
  if (labelId) return labelId;
  await github.mutate("createLabel", { repositoryId, name: label, color: "ededed" });
  const made = await findLabel(github, tracker, label);
  if (!made.labelId) throw new GithubError("no-answer", `GitHub does not show the new label “${label}” yet.`);
  return made.labelId;
}

export const deleteLabel = (github: Github, id: string) => github.mutate("deleteLabel", { id });

export const addLabels = (github: Github, labelableId: string, labelIds: string[]) =>
  github.mutate("addLabelsToLabelable", { labelableId, labelIds });

export const removeLabels = (github: Github, labelableId: string, labelIds: string[]) =>
  github.mutate("removeLabelsFromLabelable", { labelableId, labelIds });

export const closeIssue = (github: Github, issueId: string) =>
  github.mutate("closeIssue", { issueId, stateReason: "COMPLETED" });

export const reopenIssue = (github: Github, issueId: string) => github.mutate("reopenIssue", { issueId });

export const addComment = (github: Github, subjectId: string, body: string) =>
  github.mutate("addComment", { subjectId, body });
