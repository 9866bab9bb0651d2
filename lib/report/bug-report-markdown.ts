import type { Location } from "@/lib/finding/alert";
import { formatOtherLocations, formatPlace, type Place } from "@/lib/finding/place";

export type ConfirmedBug = Place & {
  locations: Location[];
  commit: string | null;
  url: string | null;
  message: string | null;
  snippet: string | null;
  /** Null when experts settled it. */
  crowd: { votes: number; confidence: number } | null;
  why: { reason: string; line: number | null; isReading: boolean } | null;
};

const backticksAround = (text: string, atLeast: number): string =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), atLeast));

/** In a code span, text cannot format, link, embed, or mention anyone. */
function literal(text: string): string {
  const ticks = backticksAround(text, 1);
  const line = text.replace(/\s+/g, " ").trim() || " ";
  return ticks === "`" ? `\`${line}\`` : `${ticks} ${line} ${ticks}`;
}

function fenced(text: string, language: string): string {
  const fence = backticksAround(text, 3);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** An issue for a repository's owners. It names no reviewer. `total` counts the bugs that are not listed too. */
export function bugReportMarkdown(repository: string, bugs: ConfirmedBug[], total: number): string {
  const blocks = [
    `# ${total} confirmed ${total === 1 ? "bug" : "bugs"} in ${literal(repository)}`,
    "A static analyzer flagged the code below, and reviewers judged that it can misbehave. The code may have changed since it was read.",
    ...bugs.flatMap(describeBug),
    total > bugs.length && `${total - bugs.length} more are not listed here.`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function describeBug(
  { locations, commit, url, message, snippet, crowd, why, ...place }: ConfirmedBug,
  index: number,
) {
  const alsoAt = formatOtherLocations(locations);
  const confirmedBy = crowd
    ? `${crowd.votes} votes, at ${Math.min(99, Math.round(crowd.confidence * 100))}% confidence`
    : "expert review";
  const facts = [
    commit && `- Commit: ${literal(commit)}${url ? ` ([open the code](<${url}>))` : ""}`,
    message && `- Analyzer: ${literal(message)}`,
    alsoAt && `- Also at: ${literal(alsoAt)}`,
    `- Confirmed by: ${confirmedBy}`,
  ];
  return [
    `## ${index + 1}. ${literal(formatPlace(place))}`,
    facts.filter(Boolean).join("\n"),
    snippet && fenced(snippet, place.path?.endsWith(".go") ? "go" : ""),
    why &&
      `${why.isReading ? "An automatic reading says" : "A reviewer says"}${why.line ? ` of line ${why.line}` : ""}: ${literal(why.reason)}`,
  ];
}
