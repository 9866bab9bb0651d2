// An issue in Vetboard's own words: a part for people, and then the finding as one line of JSON, which alone is read.
import { z } from "zod";
import { AppError } from "@/lib/errors";
import { type Alert, type AlertFields, alertFields, joinLines, snippetLines } from "@/lib/finding/alert";
import { languageOf } from "@/lib/finding/language";
import { requireBodyWithinLimit } from "@/lib/finding/limits";
import { formatOtherLocations, formatPlace } from "@/lib/finding/place";
import { clip } from "@/lib/finding/text";
import { VERDICT_EMOJI, VERDICTS, type Verdict } from "@/lib/finding/verdict";
import { USUAL_WORDING, type Wording } from "@/lib/finding/wording";
import { validate } from "@/lib/validate";
import { orNull, readAlert, shortText, sourceKey } from "./alert-json";

const LONGEST_BODY = 65_536;
const LONGEST_TITLE = 200;
const LONGEST_SHOWN_CODE = 6_000;
const LONGEST_SHOWN_TEXT = 600;
const LONGEST_SHORT_TEXT = 300;
const OPENING = "**A finding from Vetboard**";
const DATA_START = '{"vetboard":1,';

/** A stored finding will do. */
type IssueSubject = AlertFields & {
  graphs: Alert["graphs"] | string;
  locations?: Alert["locations"] | string;
  sourceKey: string;
  series: string | null;
  fingerprint: string | null;
  goVersion: string | null;
};

/** `codeUrl` links the place. */
type Extras = { codeUrl?: string | null; wording?: Wording };

export function writeOwnIssue(finding: IssueSubject, extras: Extras = {}): { title: string; body: string } {
  const { sourceKey: key, series, fingerprint, goVersion, graphs, locations = [] } = finding;
  const alert = {
    ...alertFields(finding),
    graphs: typeof graphs === "string" ? JSON.parse(graphs) : graphs,
    locations: typeof locations === "string" ? JSON.parse(locations) : locations,
  };
  const prose = describe(alert, extras);
  let body = "";
  for (const version of everSmaller(alert)) {
    const data = JSON.stringify({ vetboard: 1, key, series, fingerprint, goVersion, ...version });
    body = `${prose}\n\n<details><summary>The finding as data</summary>\n\n${fenced(`${data}\n`, "json")}\n</details>\n`;
    if (body.length <= LONGEST_BODY) break;
  }
  const subject = alert.variable ?? alert.kind ?? alert.tool;
  // GitHub links mentions and issue numbers in a title too, and a title has no code spans to stop it.
  const title = oneLine(`${subject} in ${placeOf(alert)}`, LONGEST_TITLE).replace(/[@#]/g, "$&\u200B");
  return { title: clip(title, LONGEST_TITLE), body };
}

/** What does not fit goes in this order: the rule's help, the graphs, other locations, the end of the code, and all long text. */
function* everSmaller(alert: Required<Alert>): Generator<Alert> {
  yield alert;
  const unexplained = { ...alert, ruleHelp: null, ruleHelpMarkdown: null };
  yield unexplained;
  yield { ...unexplained, graphs: [] };
  const bare = { ...unexplained, graphs: [], locations: alert.locations.slice(0, 1) };
  yield bare;
  const snippet = alert.snippet && firstLines(alert.snippet, LONGEST_SHOWN_CODE);
  yield { ...bare, snippet };
  const short = (text: string | null) => text && clip(text, LONGEST_SHORT_TEXT);
  yield {
    ...bare,
    tool: clip(alert.tool, LONGEST_SHORT_TEXT),
    repository: short(alert.repository),
    path: short(alert.path),
    commit: short(alert.commit),
    message: short(alert.message),
    kind: short(alert.kind),
    variable: short(alert.variable),
    snippet: snippet && firstLines(snippet, 1_000),
    locations: [],
    cwes: [],
    ruleHelpUrl: null,
    suppressionReason: null,
  };
}

function describe(alert: Required<Alert>, { codeUrl, wording = USUAL_WORDING }: Extras): string {
  const { tool, repository, commit, message, snippet } = alert;
  const shown = firstLines(snippet ?? "", LONGEST_SHOWN_CODE);
  const alsoAt = formatOtherLocations(alert.locations);
  const canLink = codeUrl && codeUrl.length <= 2_000;
  const place = canLink ? `[${span(placeOf(alert))}](<${codeUrl}>)` : span(placeOf(alert));
  const verdicts = VERDICTS.map((verdict) => {
    const [name, meaning] = [
      wordsAsMarkdown(wording, verdict, "name"),
      wordsAsMarkdown(wording, verdict, "meaning"),
    ];
    return `- ${VERDICT_EMOJI[verdict]} **${name}**: ${meaning}`;
  });
  return [
    OPENING,
    `${span(tool)} flagged ${place}${repository ? ` in ${span(repository)}` : ""}${commit ? ` at ${span(commit)}` : ""}.`,
    alsoAt && `It also names ${span(alsoAt)}.`,
    alert.isUncommitted && "The file had changes that were not committed.",
    message && fenced(`${clip(message, LONGEST_SHOWN_TEXT)}\n`, "text"),
    shown && fenced(shown, languageOf(alert.path) ?? "text"),
    snippet && shown !== snippet && "The code goes on.",
    `Give your verdict with a reaction:\n\n${verdicts.join("\n")}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

const placeOf = (alert: Alert): string => formatPlace({ ...alert, path: alert.path ?? "an unnamed file" });

const oneLine = (text: string, length: number): string => clip(text, length).replace(/[\s\p{Cc}]+/gu, " ");

function firstLines(code: string, length: number): string {
  if (code.length <= length) return joinLines(snippetLines(code));
  return code.slice(0, code.lastIndexOf("\n", length - 1) + 1) || `${clip(code, length)}\n`;
}

/** A project's own words are free text. */
export function wordsAsMarkdown(wording: Wording, verdict: Verdict, part: "name" | "meaning"): string {
  const text = wording[verdict][part];
  return text === USUAL_WORDING[verdict][part] ? text : span(text);
}

/** Nothing in a code span is a mention, a link or HTML. */
const span = (text: string): string =>
  `\`${oneLine(text, LONGEST_SHORT_TEXT).replaceAll("`", "'").trim() || "?"}\``;

/** The fence is longer than any that the text could close it with. */
function fenced(text: string, language: string): string {
  const runs = text.match(/(?<=(?:^|[\r\n]) {0,3})`+/g) ?? [];
  const fence = "`".repeat(runs.reduce((longest, run) => Math.max(longest, run.length + 1), 3));
  return `${fence}${language}\n${text}${fence}`;
}

const ownFacts = z.object({
  key: sourceKey,
  series: orNull(shortText),
  fingerprint: orNull(shortText),
  goVersion: orNull(shortText),
});

/** Null unless the text is one of Vetboard's own issues. */
export function readOwnIssue(body: string) {
  if (!body.trimStart().startsWith(OPENING)) return null;
  requireBodyWithinLimit(body);
  // Quoted code can hold such a line too, but it comes earlier.
  const data = body.split("\n").findLast((line) => line.startsWith(DATA_START));
  try {
    const value: unknown = JSON.parse(data ?? "");
    const { key, ...carried } = validate(ownFacts, value);
    return { alert: readAlert(value), problem: null, claims: key, carried };
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof AppError)) throw error;
    return {
      alert: null,
      problem: `Its “The finding as data” part is missing or damaged: ${error.message}`,
    };
  }
}
