import { z } from "zod";
import { AppError } from "@/lib/errors";
import type { ImportEntry } from "@/lib/finding/candidate";
import { DELETED_AUTHOR, parseTrackerPath, type VerdictCounts } from "@/lib/finding/issue";
import { storable } from "@/lib/finding/text";
import { VERDICT_REACTIONS } from "@/lib/finding/verdict";
import { validate } from "@/lib/validate";
import { issueEntry, pageEntry } from "./entries";

const name = z.string().max(255).transform(storable);

/** Tools that pass through a spreadsheet or a shell write numbers as text. */
const orAsText = (number: z.ZodNumber) =>
  z.preprocess(
    (given) =>
      typeof given === "string" && /^\s*#?\d+(?:\.0+)?\s*$/.test(given)
        ? Number(given.replace("#", ""))
        : given,
    number,
  );

const count = orAsText(z.int32().nonnegative());

/** A label with no name, such as a bare id, says nothing that Vetboard could show. */
const labels = z
  .array(z.union([name, z.object({ name }).transform((label) => label.name)]).catch(""))
  .transform((names) => names.filter((label) => label.trim() !== ""));
const author = z
  .union([name.transform((login) => ({ login })), z.object({ login: name.nullish() })], {
    error: "must be a login, or an object with one.",
  })
  .nullish();
const time = z.iso.datetime({ offset: true }).nullish();
const total = z.object({ totalCount: count }).optional();

/** The REST shape and the shape of `gh issue list --json`, which differ only in their names. */
const issueRecord = z.object({
  number: orAsText(z.int32().positive()).nullish(),
  title: z.string().max(4096).nullish(),
  body: z.string({ error: "missing. With “gh issue list”, add body to the --json fields." }).nullable(),
  html_url: z.string().max(2048).nullish(),
  url: z.string().max(2048).nullish(),
  state: z.string().nullish(),
  labels: z
    .union([labels, z.object({ nodes: labels }).transform((page) => page.nodes)], {
      error: "must be a list.",
    })
    .nullish(),
  user: author,
  author,
  updated_at: time,
  updatedAt: time,
  reactions: z.object({ "+1": count, "-1": count, rocket: count }).partial().nullish(),
  reactionGroups: z.array(z.object({ content: z.string(), users: total, reactors: total })).nullish(),
});
type IssueRecord = z.output<typeof issueRecord>;

export function issueRecordEntry(value: object): ImportEntry {
  if ("pull_request" in value && value.pull_request) return { outcome: "skipped" };
  const record = validate(issueRecord, value);
  const path = URL.parse(record.html_url ?? record.url ?? "")?.pathname ?? "";
  if (/\/pull\/\d+$/.test(path)) return { outcome: "skipped" };

  // An API address has /repos, or /api/v3/repos, before the owner.
  const address = parseTrackerPath(path.split("/").slice(-4).join("/"));
  const number = record.number ?? address?.number;
  if (!number) {
    const page = pageEntry(record.body ?? "");
    if (!page) throw new AppError("invalid_input", "It has no issue number, and its body is not a finding.");
    return page;
  }
  const updatedAt = record.updated_at ?? record.updatedAt;
  return issueEntry({
    tracker: address?.tracker ?? null,
    number,
    title: record.title ?? "",
    body: record.body ?? "",
    author: authorOf(record),
    state: record.state ? (record.state.toLowerCase() === "closed" ? "closed" : "open") : undefined,
    labels: record.labels ?? undefined,
    reactionCounts: reactionCountsOf(record),
    updatedAt: updatedAt ? new Date(updatedAt) : undefined,
  });
}

/** The gh command writes a bot as `app/NAME`, and the REST API as `NAME[bot]`. */
function authorOf({ user, author = user }: IssueRecord): string | undefined {
  if (author === undefined) return undefined;
  return author?.login?.replace(/^app\/(.+)$/, "$1[bot]").toLowerCase() || DELETED_AUTHOR;
}

function reactionCountsOf({ reactions, reactionGroups }: IssueRecord): VerdictCounts | undefined {
  if (reactionGroups) {
    const countOf = (content: string) => {
      const group = reactionGroups.find((candidate) => candidate.content === content);
      return (group?.users ?? group?.reactors)?.totalCount ?? 0;
    };
    const { bug, mitigated, desirable } = VERDICT_REACTIONS;
    return { bug: countOf(bug), mitigated: countOf(mitigated), desirable: countOf(desirable) };
  }
  if (!reactions) return undefined;
  return { bug: reactions["-1"] ?? 0, mitigated: reactions["+1"] ?? 0, desirable: reactions.rocket ?? 0 };
}
