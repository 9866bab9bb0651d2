import { joinLines, quoteAround, snippetLines, withoutWhitespace } from "@/lib/finding/alert";
import { codeKeyOf } from "@/lib/finding/candidate";
import { withLineFeeds } from "@/lib/finding/text";
import type { SarifRegion } from "./schema";

/** Semgrep writes this in place of code and fingerprints unless it is signed in. */
export const WITHHELD = "requires login";

/** A result's lines, and the widest code that there is for them: from its file, its context or its region. */
export function quoteResult(region: SarifRegion, context: SarifRegion, fileLines: string[] | undefined) {
  const own = quoteOf(region);
  const flaggedLine = region?.startLine ?? context?.startLine ?? null;
  if (flaggedLine === null) {
    const snippet = (quoteOf(context) ?? own)?.snippet ?? null;
    return { startLine: null, endLine: null, flaggedLine, flaggedEndLine: null, snippet };
  }
  // A region's end is exclusive, so one that ends in column 1 ends on the line before.
  const lastLine = (region?.endLine ?? flaggedLine) - (region?.endColumn === 1 ? 1 : 0);
  const flaggedEndLine = Math.max(flaggedLine, lastLine);

  const around = quoteOf(context);
  const inContext =
    around && around.startLine <= flaggedLine && flaggedLine <= around.endLine ? around : null;
  const logged = inContext ?? own;
  const filed = fileLines && quoteAround(fileLines, flaggedLine, flaggedEndLine);
  const flagged = { flaggedLine, flaggedEndLine };
  const quote = filed ?? logged ?? { startLine: flaggedLine, endLine: flaggedEndLine, snippet: null };
  if (!fileLines || !logged) return { ...quote, ...flagged };
  const said = withoutWhitespace((own ?? logged).snippet);
  const toolQuote = {
    key: codeKeyOf({ ...logged, ...flagged }),
    isInFile: filed ? withoutWhitespace(filed.snippet).includes(said) : flaggedLine <= fileLines.length,
  };
  return { ...quote, ...flagged, toolQuote };
}

function quoteOf(region: SarifRegion) {
  const text = region?.snippet?.text;
  if (!text?.trim() || text === WITHHELD) return null;
  const lines = snippetLines(withLineFeeds(text));
  const startLine = region?.startLine ?? 0;
  return { startLine, endLine: startLine + lines.length - 1, snippet: joinLines(lines) };
}
