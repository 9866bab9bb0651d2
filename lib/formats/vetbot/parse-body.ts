import type { Alert } from "@/lib/finding/alert";
import { requireBodyWithinLimit } from "@/lib/finding/limits";
import { withLineFeeds } from "@/lib/finding/text";
import { chooseRoot } from "./choose-root";
import { type Evidence, parseEvidence } from "./evidence";
import { parseMessage } from "./message";
import { BARE_LINK_START, HEADER_START, type Place, parseBareLink, parseHeader } from "./place";

/** Raise this when the same text would parse differently: stored issues are then parsed again. */
export const PARSER_VERSION = 2;

type ParsedBody =
  | { outcome: "finding"; alert: Alert }
  | { outcome: "unrecognized"; reason: string }
  | { outcome: "not-a-finding" };

const FENCE = "```";
const BOT_TITLE = /^[\w.-]+\/[\w.-]+: .+; \d+ LoC$/;
const BOT_LINE = /^(?:Found a possible issue in |commit ID: [0-9a-f]{40}|Leave a reaction on this issue to )/;
const OLD_PREAMBLE = "The below snippet of Go code triggered static analysis";
const EVIDENCE_SUMMARY = "Click here to show extra information the analyzer produced.";

/** Reads an issue's text, as the API gives it or as a saved page shows it. Throws only past a limit. */
export function parseIssueBody(body: string, title = ""): ParsedBody {
  requireBodyWithinLimit(body);
  const lines = withLineFeeds(body).split("\n");
  const header = lines.findIndex((line) => line.startsWith(HEADER_START));
  if (header >= 0) return parseTemplate(lines.slice(header));

  const bareLink = lines.find((line) => line.startsWith(BARE_LINK_START));
  const place = bareLink && !body.includes(FENCE) && parseBareLink(bareLink.trimEnd());
  if (place) return finding(place, "", null, []);

  return BOT_TITLE.test(title) || lines.some((line) => BOT_LINE.test(line))
    ? unrecognized("It has no header that links to the code.")
    : { outcome: "not-a-finding" };
}

function parseTemplate(lines: string[]): ParsedBody {
  const place = parseHeader(lines[0]?.trimEnd() ?? "");
  if (!place) return unrecognized("Its header has no complete link to a commit and a range of lines.");

  // Code is quoted unescaped and can hold any marker, so its end is found from the end of the text.
  const end = lines.findLastIndex((line) => line.trim() === `commit ID: ${place.commit}`);
  if (end < 0) return unrecognized("It ends before its “commit ID” line, so it may be truncated.");
  const opening = lines.findIndex((line) => line.trimEnd() === `${FENCE}go`);
  const closing = lines.findLastIndex((line, index) => index < end && isFence(line));
  if (opening < 0 || closing <= opening) return unrecognized("It has no fenced Go snippet.");

  const prose = [...lines.slice(0, opening), ...lines.slice(closing, end)];
  const message = prose.find((line) => line.startsWith(">"));
  if (message === undefined && !prose.some((line) => line.startsWith(OLD_PREAMBLE))) {
    return unrecognized("It has no message from the analyzer.");
  }

  const parts = splitFenced(lines.slice(opening + 1, closing), place.endLine - place.startLine + 1);
  if (!parts) return unrecognized("Its evidence is neither a path list nor a DOT graph.");
  const code = parts.code.at(-1) === "" ? parts.code.slice(0, -1) : parts.code;
  const snippet = code.map((line) => `${line}\n`).join("");
  return finding(place, message?.slice(1).trim() ?? "", snippet, parts.evidence);
}

/** Splits what lies between the first and the last fence into code and evidence. */
function splitFenced(lines: string[], statedLines: number): { code: string[]; evidence: Evidence[] } | null {
  const allCode = { code: lines, evidence: [] };
  const evidenceOpening = lines.findLastIndex(isFence);
  if (evidenceOpening < 0) return allCode;

  const codeClosing = lines.findLastIndex((line, index) => index < evidenceOpening && isFence(line));
  const between = lines.slice(codeClosing + 1, evidenceOpening);
  const evidenceLines = lines.slice(evidenceOpening + 1);
  const announced = codeClosing >= 0 && between.some((line) => line.includes(EVIDENCE_SUMMARY));
  const evidence = announced && parseEvidence(evidenceLines);
  if (evidence) return { code: lines.slice(0, codeClosing), evidence };

  // Go allows a fence line only inside a block comment, which the snippet closes unless it was cut short.
  const fenceIsCode = evidenceLines.some((line) => line.includes("*/")) || lines.length === statedLines + 1;
  return fenceIsCode ? allCode : null;
}

function finding(place: Place, message: string, snippet: string | null, evidence: Evidence[]): ParsedBody {
  const claim = parseMessage(message);
  const flaggedOffset = claim.flaggedLine === null ? null : claim.flaggedLine - place.startLine;
  const context = { snippet: snippet ?? "", variable: claim.variable, flaggedOffset };
  const graphs = evidence.map((graph) => ({ ...graph, root: chooseRoot(graph, context) }));
  return { outcome: "finding", alert: { tool: "VetBot", ...place, ...claim, snippet, graphs } };
}

const isFence = (line: string): boolean => line.trimEnd() === FENCE;
const unrecognized = (reason: string): ParsedBody => ({ outcome: "unrecognized", reason });
