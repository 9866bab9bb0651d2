import { z } from "zod";
import { type Caller, requireFinding } from "@/lib/accounts/access";
import { AppError } from "@/lib/errors";
import { snippetLines } from "@/lib/finding/alert";
import { isGo } from "@/lib/finding/language";
import type { Listing } from "@/lib/finding/listing";
import type { Span } from "@/lib/finding/marks";
import { enclosingFunction, fileCalls } from "@/lib/go/functions";
import { analyseFinding } from "@/lib/review/analyse-findings";
import { makeListing } from "@/lib/review/make-listing";
import { validate } from "@/lib/validate";
import { anchorLine, readFindingFile } from "./finding-file";

const EXTENTS = ["function", "file"] as const;
export type Extent = (typeof EXTENTS)[number];

/** The function or the file around the loop, with the loop's marks in their places. */
export async function showContext(caller: Caller, findingId: string, input: unknown): Promise<Listing> {
  const access = await requireFinding(caller, findingId, "reader");
  const { extent } = validate(z.object({ extent: z.enum(EXTENTS) }), input);
  const { finding } = access;
  const { text, problem } = await readFindingFile(access, finding);
  if (text === undefined) throw new AppError("unavailable", problem);

  const fileLines = snippetLines(text);
  const hasGo = isGo(finding.path);
  const around = extent === "function" && hasGo ? await enclosingFunction(text, anchorLine(finding)) : null;
  const { startLine, endLine } = around ?? { startLine: 1, endLine: fileLines.length };

  const analysis = await analyseFinding(finding);
  const loopLines = snippetLines(analysis.code);
  // The loop is shown without its indent, so its columns move. A line that differs from the file loses its marks.
  const inFile = <Mark extends Span>(mark: Mark): Mark[] => {
    const [shown = "", real = ""] = [loopLines[mark.line - analysis.firstLine], fileLines[mark.line - 1]];
    const shift = real.trimEnd().length - shown.trimEnd().length;
    return shown.trim() === real.trim()
      ? [{ ...mark, start: mark.start + shift, end: mark.end + shift }]
      : [];
  };
  const loopCalls = analysis.calls.flatMap(inFile);
  const otherCalls = (hasGo ? await fileCalls(text) : []).filter(
    (call) =>
      call.line >= startLine && call.line <= endLine && !loopCalls.some((known) => known.line === call.line),
  );
  const code = fileLines.slice(startLine - 1, endLine).join("\n");
  return makeListing(
    code,
    {
      firstLine: startLine,
      uses: analysis.uses.flatMap(inFile),
      calls: [...loopCalls, ...otherCalls],
    },
    finding.path,
  );
}
