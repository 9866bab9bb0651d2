import { z } from "zod";
import { type Caller, requireAccess } from "@/lib/accounts/access";
import { rowId } from "@/lib/accounts/form-values";
import { personOf } from "@/lib/db/people/account-kind";
import { findChanges } from "@/lib/db/projects/changes";
import { validate } from "@/lib/validate";

const PAGE_SIZE = 100;

export type ChangeLog = Awaited<ReturnType<typeof viewChanges>>;

/** Newest first. */
export async function viewChanges(caller: Caller, slug: string, input: unknown) {
  const { project } = await requireAccess(caller, slug, "maintainer", "to read");
  const { before } = validate(z.object({ before: rowId.optional() }), input);
  const rows = await findChanges(project.id, before, PAGE_SIZE + 1);
  return {
    slug: project.slug,
    changes: rows.slice(0, PAGE_SIZE).map(({ actor, member, ...change }) => ({
      ...change,
      actor: actor && personOf(actor),
      member: member && personOf(member),
    })),
    olderThan: rows.length > PAGE_SIZE ? rows[PAGE_SIZE - 1]?.id : undefined,
  };
}
