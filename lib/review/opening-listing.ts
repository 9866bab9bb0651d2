import { alertOf, type FindingRow } from "@/lib/db/findings/findings";
import { snippetLines } from "@/lib/finding/alert";
import type { Listing, Marks } from "@/lib/finding/listing";
import type { Span } from "@/lib/finding/marks";
import { spansOf } from "@/lib/finding/underline";
import type { FindingAnalysis } from "./analyse-findings";
import { makeStoredListing } from "./make-listing";
import { ownPathOf, storedFile } from "./source/checkout";

/** The code that the review screen opens on. */
export async function openingListing(finding: FindingRow, analysis: FindingAnalysis): Promise<Listing> {
  const { code, firstLine, lastLine, isFromFile } = analysis;
  const path = ownPathOf(finding);
  const file = isFromFile ? await storedFile(finding) : undefined;
  if (file !== undefined) {
    const excerpt = { path, text: file, startLine: firstLine, endLine: lastLine };
    return makeStoredListing(excerpt, marksInFile(finding, analysis, file));
  }
  // A tool may quote only the flagged part of a line. Columns hold where the line comes with others around it.
  const hasColumns = analysis.reading === null && firstLine < (finding.flaggedLine ?? 0);
  const underlined = hasColumns ? flaggedSpans(finding, code, firstLine) : [];
  return makeStoredListing({ path, text: code, firstLine }, { ...marksOf(analysis), underlined });
}

/** The finding's marks at their columns in the whole file. */
export function marksInFile(finding: FindingRow, analysis: FindingAnalysis, file: string): Marks {
  const { uses, carriers } = marksOf(analysis);
  const underlined = flaggedSpans(finding, file, 1);
  if (analysis.isFromFile) return { uses, carriers, underlined };

  const [quoted, real] = [snippetLines(analysis.code), snippetLines(file)];
  // A loop is shown without its indent, so its columns move. A line that differs from the file loses its marks.
  const move = <Mark extends Span>(mark: Mark): Mark[] => {
    const [from = "", to = ""] = [quoted[mark.line - analysis.firstLine], real[mark.line - 1]];
    const shift = to.trimEnd().length - from.trimEnd().length;
    return from.trim() === to.trim() ? [{ ...mark, start: mark.start + shift, end: mark.end + shift }] : [];
  };
  return { uses: uses.flatMap(move), carriers: carriers.flatMap(move), underlined };
}

const marksOf = ({ uses, calls }: FindingAnalysis) => ({
  uses,
  carriers: calls.filter(({ argumentIndexes }) => argumentIndexes.length > 0),
});

function flaggedSpans(finding: FindingRow, text: string, firstLine: number): Span[] {
  const [place] = alertOf(finding).locations;
  return place ? spansOf(place, snippetLines(text), firstLine) : [];
}
