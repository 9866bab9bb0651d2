import { z } from "zod";
import type { Caller } from "@/lib/accounts/access";
import { AppError } from "@/lib/errors";
import { snippetLines } from "@/lib/finding/alert";
import { isGo } from "@/lib/finding/language";
import { spansOf } from "@/lib/finding/underline";
import { markCallee } from "@/lib/go/functions";
import { makeListing } from "@/lib/review/make-listing";
import { linesAround } from "@/lib/review/quote";
import { validate } from "@/lib/validate";
import { openCode } from "./finding-code";
import { filePath, position } from "./places";

const optional = position.nullable().default(null);

const excerptQuery = z.object({
  path: filePath,
  line: position,
  /** With a column, the range is underlined. */
  column: optional,
  endLine: optional,
  endColumn: optional,
  /** The first and the last to show. By default, the function around `line`. */
  lines: z.tuple([position, position]).optional(),
  /** `line` names a Go function, in which to mark the parameters that get these arguments. */
  argumentIndexes: z.array(z.int()).max(100).optional(),
});
export type ExcerptQuery = z.input<typeof excerptQuery>;
export type ShownExcerpt = Awaited<ReturnType<typeof showExcerpt>>;

/** Some lines of any file of the finding's code: a definition, a call, a use or a step. */
export async function showExcerpt(caller: Caller, findingId: string, input: unknown) {
  const code = await openCode(caller, findingId, input);
  const { lines: wanted, argumentIndexes, ...place } = validate(excerptQuery, input);
  const { path, text, isSnippet } = await code.read(place.path);
  const fileLines = snippetLines(text);
  const firstLine = isSnippet ? fileLines.findIndex(Boolean) + 1 : 1;
  if (place.line < firstLine || place.line > fileLines.length) {
    throw isSnippet
      ? code.missing(path)
      : new AppError("not_found", `The file ends before line ${place.line}.`);
  }

  const around = wanted
    ? { startLine: wanted[0], endLine: wanted[1] }
    : await linesAround(path, text, place.line);
  const startLine = Math.max(firstLine, around.startLine);
  const endLine = Math.min(around.endLine, fileLines.length);
  const callee =
    argumentIndexes &&
    isGo(path) &&
    (await markCallee({ code: text, firstLine: 1, line: place.line, argumentIndexes }));
  const { uses, calls, parameters } = callee || { uses: [], calls: [], parameters: [] };
  return {
    url: code.urlOf(path, startLine, endLine),
    /** The names of the marked parameters. */
    parameters,
    listing: await makeListing(
      { path, text, startLine, endLine },
      { uses, carriers: calls, underlined: spansOf(place, fileLines) },
    ),
  };
}
