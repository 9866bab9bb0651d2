import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { listWaiting } from "@/lib/db/findings/admissions";
import { issueUrl } from "@/lib/github/links";
import { applyRules } from "@/lib/projects/standing-rules/apply-rules";
import { validate } from "@/lib/validate";
import { accept, trustAuthor } from "./trust";

const EXCERPT_CHARACTERS = 3_000;

/** What reviewers do not see yet: findings by other authors, and those in a template that is not known. */
export async function listWaitingFindings(caller: Caller, slug: string) {
  const { project } = await requireAccess(caller, slug, "maintainer", "to read");
  const list = async (kind: "held" | "unrecognized") => {
    const { count, findings } = await listWaiting(project.id, kind);
    const listed = findings.map(({ revisions: [text], ...finding }) => ({
      ...finding,
      url: issueUrl(finding),
      title: text?.title ?? "",
      excerpt: text?.body.trim().slice(0, EXCERPT_CHARACTERS) ?? "",
    }));
    return { count, listed };
  };
  return {
    trustedAuthors: project.trustedAuthors,
    held: await list("held"),
    unrecognized: await list("unrecognized"),
  };
}
export type WaitingFindings = Awaited<ReturnType<typeof listWaitingFindings>>;

/** A sentence for each kind of finding that waits for a maintainer. */
export async function describeWaiting(caller: Caller, slug: string): Promise<string[]> {
  const { held, unrecognized } = await listWaitingFindings(caller, slug);
  return [
    { count: held.count, cause: "by other authors than the trusted one" },
    { count: unrecognized.count, cause: "in a template that is not known" },
  ]
    .filter(({ count }) => count > 0)
    .map(({ count, cause }) => `Waiting in the settings of “${slug}”: ${count} finding(s) ${cause}.`);
}

const word = z.string().regex(/^[^\0]{1,255}$/);
const acceptance = z.union([z.object({ author: word }), z.object({ id: word })]);

/** Accepts one held finding, or trusts an author and so accepts all of theirs, now and later. */
export async function acceptFindings(caller: Caller, slug: string, input: unknown): Promise<void> {
  const { project, reviewer } = await requireAccess(caller, slug, "maintainer");
  const which = validate(acceptance, input);
  await ("author" in which ? trustAuthor(project.id, which.author, reviewer.id) : accept(project.id, which));
  await applyRules(project);
}
