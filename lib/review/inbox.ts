import { z } from "zod";
import { type Caller, requireSession } from "@/lib/accounts/access";
import { rowId } from "@/lib/accounts/form-values";
import { readableProjects } from "@/lib/accounts/readable-projects";
import { voterOf } from "@/lib/accounts/voter";
import { countUnread, findInboxItems, markReadUpTo } from "@/lib/db/findings/inbox";
import { formatPlace } from "@/lib/finding/place";
import { wordingOf } from "@/lib/finding/project-wording";
import { clip } from "@/lib/finding/text";
import { plainTextOf } from "@/lib/formats/markdown";
import { validate } from "@/lib/validate";
import { beforeShowingResults } from "./viewer";

const PAGE_SIZE = 50;
const QUOTED_CHARACTERS = 200;

export type Inbox = Awaited<ReturnType<typeof viewInbox>>;
export type Unread = Awaited<ReturnType<typeof viewUnread>>;

async function requireInbox(caller: Caller) {
  const reviewer = requireSession(caller);
  const projects = await readableProjects(caller);
  return {
    reviewer,
    projects,
    reader: { reviewerId: reviewer.id, projectIds: projects.map(({ id }) => id) },
  };
}

/** The header asks unprompted, so this makes no vote final, and counts nothing that a provisional one withholds. */
export async function viewUnread(caller: Caller) {
  return { unread: await countUnread((await requireInbox(caller)).reader) };
}

/** Newest first. Like the findings page, it counts as seeing the results of the caller's votes. */
export async function viewInbox(caller: Caller, input: unknown) {
  const { reviewer, projects, reader } = await requireInbox(caller);
  const { before } = validate(z.object({ before: rowId.optional() }), input);
  for (const project of projects) await beforeShowingResults({ project, reviewer, role: project.role });
  const rows = await findInboxItems(reader, before, PAGE_SIZE + 1);
  const items = rows.slice(0, PAGE_SIZE).flatMap((row) => {
    const { id, kind, createdAt, isRead, findingId, commentId, person, ruling, text } = row;
    const project = projects.find((readable) => readable.id === row.projectId);
    if (!project) return [];
    // A ruling's reason is not Markdown.
    const words = text && commentId !== null ? plainTextOf(text, { withCode: true }) : text;
    return {
      id,
      kind,
      createdAt,
      isRead,
      person,
      slug: project.slug,
      findingId,
      commentId,
      place: formatPlace(row),
      verdictName: ruling && wordingOf(project)[ruling].name,
      quote: words && clip(words, QUOTED_CHARACTERS),
      isWithheld: commentId !== null && text === null,
    };
  });
  return {
    voter: voterOf(reviewer),
    items,
    unread: await countUnread(reader),
    isFirstPage: before === undefined,
    olderThan: rows.length > PAGE_SIZE ? items.at(-1)?.id : undefined,
  };
}

/** `upTo` is the newest item that the caller was shown. */
export async function markInboxRead(caller: Caller, input: unknown): Promise<void> {
  const { reader } = await requireInbox(caller);
  await markReadUpTo(reader, validate(z.object({ upTo: rowId }), input).upTo);
}
