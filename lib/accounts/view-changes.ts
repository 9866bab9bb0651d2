import { z } from "zod";
import { accountKindOf } from "@/lib/db/account-kind";
import { findChanges } from "@/lib/db/changes";
import type { Reviewer } from "@/lib/db/reviewers";
import { validate } from "@/lib/validate";
import { type Caller, requireAccess } from "./access";
import { rowId } from "./form-values";

const PAGE_SIZE = 100;

const personOf = (reviewer: Reviewer | null) =>
  reviewer && { name: reviewer.name, account: accountKindOf(reviewer) };

export type ChangeLog = Awaited<ReturnType<typeof viewChanges>>;

/** Newest first. */
export async function viewChanges(caller: Caller, slug: string, input: unknown) {
  const { project } = await requireAccess(caller, slug, "maintainer");
  const { before } = validate(z.object({ before: rowId.optional() }), input);
  const rows = await findChanges(project.id, before, PAGE_SIZE + 1);
  return {
    changes: rows.slice(0, PAGE_SIZE).map(({ actor, member, ...change }) => ({
      ...change,
      actor: personOf(actor),
      member: personOf(member),
    })),
    olderThan: rows.length > PAGE_SIZE ? rows[PAGE_SIZE - 1]?.id : undefined,
  };
}
