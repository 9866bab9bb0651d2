import { z } from "zod";
import type { Caller } from "@/lib/accounts/access";
import { readCode } from "@/lib/code/read-code";
import type { Listing } from "@/lib/finding/listing";
import { analyseFinding } from "@/lib/review/analyse-findings";
import { MOST_LISTED_LINES, makeStoredListing } from "@/lib/review/make-listing";
import { marksInFile } from "@/lib/review/opening-listing";
import { linesAround } from "@/lib/review/quote";
import { validate } from "@/lib/validate";
import { openCode } from "./finding-code";
import { nameAt, nameRef, position } from "./places";

const contextQuery = z.object({
  extent: z.enum(["function", "file"]),
  /** A line that must be shown. */
  line: position,
  /** The name whose uses are marked in place of the finding's variable. */
  chosen: nameRef.optional(),
});
export type ContextQuery = z.output<typeof contextQuery>;

/** More of the finding's own file, with its marks in their places. Without the file, it is the snippet again. */
export async function showContext(caller: Caller, findingId: string, input: unknown): Promise<Listing> {
  const code = await openCode(caller, findingId, input);
  const { extent, line, chosen } = validate(contextQuery, input);
  const { path, text, isSnippet } = await code.read();
  if (isSnippet && !chosen) throw code.missing(path);

  const analysis = await analyseFinding(code.finding);
  const marks = marksInFile(code.finding, analysis, text);
  const file = chosen && (await readCode(path, text));
  const name = file && chosen && nameAt(file, chosen);
  const lines = isSnippet
    ? { startLine: analysis.firstLine }
    : extent === "function"
      ? await linesAround(path, text, line)
      : partOfFile(line);
  return makeStoredListing(
    { path, text, ...lines },
    {
      ...marks,
      ...(chosen && { uses: name ? file.usesOf(name) : [] }),
      ...(isSnippet && { underlined: [] }),
    },
  );
}

/** A file too long for one listing is shown in overlapping parts, so that any line has some room around it. */
function partOfFile(line: number) {
  const step = MOST_LISTED_LINES / 2;
  return { startLine: 1 + step * Math.max(0, Math.round(line / step) - 1) };
}
