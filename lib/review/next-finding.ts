import { z } from "zod";
import { type Access, type Caller, requireAccess } from "@/lib/accounts/access";
import { findAudit } from "@/lib/db/findings/audit";
import type { FindingRow } from "@/lib/db/findings/findings";
import { firstInTier, type Tier, type Wishes } from "@/lib/db/findings/queue";
import { saveVisit } from "@/lib/db/votes/visits";
import { countVotesBy } from "@/lib/db/votes/votes";
import { digest } from "@/lib/finding/candidate";
import { findingFilters, isFiltered } from "@/lib/finding/filters";
import { hasRole } from "@/lib/finding/role";
import { validate } from "@/lib/validate";
import { describeFinding } from "./describe-findings";
import { buildView } from "./view-finding";
import { blindViewer } from "./viewer";

const NEWCOMER_VOTES = 5;
/** About one finding in this many has an experts' answer, and measures the reviewer. */
const MEASURE_ONE_IN = 8;

const HELD_BACK: Tier[] = ["heldBackStarted", "heldBackUnopened"];
const BLANK: Tier[] = ["blankStarted", "blankUnopened"];

export const queueQuery = findingFilters.extend({
  except: z
    .string()
    .regex(/^[\w,]{0,2000}$/)
    .optional()
    .describe("Ids to pass over, separated by commas"),
  skippedBefore: z.iso.datetime().optional().describe("Also offers what the caller skipped before this time"),
  scope: z.enum(["project", "all"]).default("project").describe("`all` also offers what is out of scope"),
});

function tiersFor(
  { role, reviewer }: Access<"reviewer">,
  votesCast: number,
  { filters, except }: Wishes,
): Tier[] {
  if (hasRole(role, "expert"))
    return [
      "audit",
      "needsExpert",
      "cannotTell",
      "started",
      "unopened",
      ...HELD_BACK,
      "blankForExpert",
      ...BLANK,
    ];
  const usual: Tier[] =
    votesCast < NEWCOMER_VOTES
      ? ["shortStarted", "started", "shortUnopened", "unopened", ...HELD_BACK, ...BLANK]
      : ["started", "unopened", ...HELD_BACK, ...BLANK];
  // A filtered queue has said how many it will serve.
  if (isFiltered(filters)) return usual;
  // No rhythm that a reviewer could count, and the same answer when they reload.
  const turn = digest(reviewer.id, votesCast + except.length);
  const measures = votesCast > 0 && Buffer.from(turn, "base64url").readUInt8() % MEASURE_ONE_IN === 0;
  return measures ? ["answered", ...usual] : usual;
}

async function serveNext(access: Access<"reviewer">, input: unknown): Promise<FindingRow | null> {
  const { except: listed, skippedBefore: time, scope, ...filters } = validate(queueQuery, input);
  const except = listed?.split(",").filter(Boolean) ?? [];
  const skippedBefore = time === undefined ? undefined : new Date(time);
  const wishes = { filters, except, skippedBefore, isWide: scope === "all" };
  const { project, reviewer } = access;
  const tiers: Tier[] = reviewer.isModel
    ? ["measuredForModel", "othersForModel"]
    : ["unconfirmed", ...tiersFor(access, await countVotesBy(reviewer.id, project.id), wishes)];
  for (const tier of tiers) {
    const finding = await firstInTier(tier, blindViewer(access), wishes);
    if (!finding) continue;
    // A visit keeps the finding from other people's queues for a while.
    if (!reviewer.isModel)
      await saveVisit({ findingId: finding.id, reviewerId: reviewer.id }, { servedAt: new Date() });
    return finding;
  }
  return null;
}

/** The finding on which the caller's vote helps most, as the API gives it. No rule may sway an answer in the audit. */
export async function nextFinding(caller: Caller, slug: string, input: unknown) {
  const access = await requireAccess(caller, slug, "reviewer");
  const finding = await serveNext(access, input);
  return finding && describeFinding(access, { ...finding, standingRuleId: null });
}

/** The same, ready for the review screen. */
export async function nextToReview(caller: Caller, slug: string, input: unknown) {
  const access = await requireAccess(caller, slug, "reviewer");
  const finding = await serveNext(access, input);
  const drawn = hasRole(access.role, "expert") ? await findAudit(access.project) : [];
  const answered = drawn.filter(({ answer }) => answer !== null).length;
  const isAudit = drawn.some(({ id }) => id === finding?.id);
  return (
    finding && {
      ...(await buildView(access, finding)),
      audit: isAudit ? { answered, size: drawn.length } : null,
    }
  );
}
