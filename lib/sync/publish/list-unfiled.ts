import { type Caller, requireAccess } from "@/lib/accounts/access";
import { browseFindings } from "@/lib/review/list-findings";
import { MOST_ISSUES_AT_ONCE, requireWritableTracker } from "./draft-issues";

export type Unfiled = Awaited<ReturnType<typeof listUnfiled>>;

/** The first findings that pass `filters` and could get an issue. With none, `whyNone` is the first cause that applies. */
export async function listUnfiled(caller: Caller, slug: string, filters: object) {
  requireWritableTracker((await requireAccess(caller, slug, "maintainer")).project);
  const browse = (narrowing: object) =>
    browseFindings(caller, slug, { ...filters, results: "all", limit: MOST_ISSUES_AT_ONCE, ...narrowing });
  const given = await browse({});
  const none = (whyNone: "noMatch" | "notReported" | "allFiled") => ({ items: [], total: 0, whyNone });
  if (given.total === 0) return none("noMatch");
  if (given.query.reported === false || (await browse({ reported: "true" })).total === 0)
    return none("notReported");
  const { items, total } = await browse({ reported: "true", hasIssue: "false" });
  return total === 0 || given.query.hasIssue ? none("allFiled") : { items, total, whyNone: null };
}
