import { z } from "zod";
import { type Caller, requireFinding } from "@/lib/accounts/access";
import { alertOf } from "@/lib/db/findings/findings";
import { AppError } from "@/lib/errors";
import { quoteAround, snippetLines } from "@/lib/finding/alert";
import { codeUrl } from "@/lib/github/links";
import { makeListing } from "@/lib/review/make-listing";
import { validate } from "@/lib/validate";
import { readFileOf } from "./finding-file";

const stepQuery = z.object({ graph: z.int().nonnegative(), node: z.int().nonnegative() });
export type StepQuery = z.input<typeof stepQuery>;
export type Step = Awaited<ReturnType<typeof showStep>>;

/** The code around one step of a flow, named by its indexes. Where there is none, `problem` says why. */
export async function showStep(caller: Caller, findingId: string, input: unknown) {
  const access = await requireFinding(caller, findingId, "reader");
  const { finding } = access;
  const { graph, node } = validate(stepQuery, input);
  const step = alertOf(finding).graphs[graph]?.nodes[node];
  if (!step?.path) throw new AppError("not_found", "There is no such step, or it names no file.");

  const { label, path, line = 1 } = step;
  const { text, problem } = await readFileOf(access, finding, path);
  const quote = quoteAround(snippetLines(text ?? ""), line, line);
  return {
    label,
    path,
    line,
    url: access.project.isSample ? null : codeUrl({ ...finding, path, startLine: line, endLine: line }),
    listing:
      quote && (await makeListing(quote.snippet, { firstLine: quote.startLine, uses: [], calls: [] }, path)),
    problem: problem ?? (quote ? null : `Line ${line} is past the end of the file, or too long to show.`),
  };
}
