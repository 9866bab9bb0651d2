import { type Alert, snippetLines } from "@/lib/finding/alert";
import { formatOtherLocations, formatPlace } from "@/lib/finding/place";
import { USUAL_WORDING, type Wording } from "@/lib/finding/wording";

export type ConfirmedBug = Omit<Required<Alert>, "graphs"> & {
  id: string;
  ruleTitle: string | null;
  url: string | null;
  quote: { code: string; firstLine: number } | null;
  /** Null when experts settled it. */
  crowd: { agreeing: number; votes: number; confidence: number } | null;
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

/** An issue for a repository's owners. It names no reviewer. Each of `bugs` is a finding and its copies. */
export function bugReportMarkdown(repository: string, bugs: ConfirmedBug[][], wording: Wording): string {
  const { name, meaning } = wording.bug;
  const verdict =
    meaning === USUAL_WORDING.bug.meaning ? "that it can misbehave" : `it ${literal(`${name}: ${meaning}`)}`;
  const flagged = bugs.flat().length;
  const blocks = [
    `# ${bugs.length} confirmed ${bugs.length === 1 ? "bug" : "bugs"} in ${literal(repository)}`,
    `A static analyzer flagged the code below, and reviewers judged ${verdict}. The code may have changed since it was read.`,
    flagged > bugs.length &&
      `That is ${flagged} findings. Those that are copies of each other are given once.`,
    ...bugs.flatMap(([bug, ...copies], index) => (bug ? describeBug(bug, copies, index + 1) : [])),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function describeBug(bug: ConfirmedBug, copies: ConfirmedBug[], number: number) {
  const { tool, kind, ruleTitle, locations, commit, url, message, flaggedLine, quote, crowd, why } = bug;
  const place = formatPlace(bug);
  const alsoAt = formatOtherLocations(locations);
  const copiesAt = [...new Set(copies.map(formatPlace))].filter((other) => other !== place);
  const flaggedCode =
    quote && flaggedLine !== null && snippetLines(quote.code)[flaggedLine - quote.firstLine];
  const confirmedBy = crowd
    ? `${crowd.agreeing} of ${crowd.votes} votes, at ${Math.min(99, Math.round(crowd.confidence * 100))}% confidence`
    : "expert review";
  const facts = [
    commit && `- Commit: ${literal(commit)}${url ? ` ([open the code](<${url}>))` : ""}`,
    `- Rule: ${literal([tool, kind].filter(Boolean).join(" "))}${ruleTitle ? `, ${literal(ruleTitle)}` : ""}`,
    message && `- Analyzer: ${literal(message)}`,
    flaggedLine !== null && `- Flagged line: ${flaggedLine}${flaggedCode ? `, ${literal(flaggedCode)}` : ""}`,
    alsoAt && `- Also at: ${literal(alsoAt)}`,
    copiesAt.length > 0 && `- Copies, also confirmed: ${copiesAt.map(literal).join(", ")}`,
    `- Confirmed by: ${confirmedBy}`,
  ];
  return [
    `## ${number}. ${literal(place)}`,
    facts.filter(Boolean).join("\n"),
    quote && fenced(quote.code, bug.path?.endsWith(".go") ? "go" : ""),
    why &&
      `${why.isReading ? "An automatic reading says" : "A reviewer says"}${why.line ? ` of line ${why.line}` : ""}: ${literal(why.reason)}`,
  ];
}
