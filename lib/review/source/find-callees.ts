import { z } from "zod";
import { type Caller, requireFinding } from "@/lib/accounts/access";
import { codeUrl } from "@/lib/github/links";
import { findFunctions } from "@/lib/go/functions";
import { analyseFinding } from "@/lib/review/analyse-findings";
import { makeListing } from "@/lib/review/make-listing";
import { validate } from "@/lib/validate";
import { checkoutOf, LONGEST_PATH } from "./checkout";
import { searchSource } from "./search-source";
import { SourceReader } from "./source-reader";

const MOST_CANDIDATES = 50;

const identifier = z.string().regex(/^[\p{L}\p{N}_]{1,200}$/u, "It is not a function's name.");

const calleeQuery = z.object({
  name: identifier,
  arity: z.int().nonnegative().nullable(),
  qualifier: identifier.nullable(),
  argumentIndexes: z.array(z.int()).max(100),
  /** The file in which the call stands. Null for the finding's own. */
  from: z
    .string()
    .regex(/^[^\0]*\.go$/)
    .max(LONGEST_PATH)
    .nullable(),
});
export type CalleeQuery = z.input<typeof calleeQuery>;

export type Callees = Awaited<ReturnType<typeof findCallees>>;

/** Every function that a call could mean. Without types, a method is matched by its name and arity alone. */
export async function findCallees(caller: Caller, findingId: string, input: unknown) {
  const access = await requireFinding(caller, findingId, "reader");
  const { from: givenFile, ...target } = validate(calleeQuery, input);
  const { finding } = access;
  const checkout = checkoutOf(finding);
  const from = givenFile ?? finding.path;
  const reader = checkout && new SourceReader(access, checkout);

  let found = reader && from ? await searchSource(reader, from, target) : [];
  if (found.length === 0) {
    const { code, firstLine } = await analyseFinding(finding);
    const inSnippet = await findFunctions({ code, firstLine, target });
    found = inSnippet.map((source) => ({ ...source, path: finding.path }));
  }

  const candidates = [];
  for (const { code, path, ...source } of found.slice(0, MOST_CANDIDATES)) {
    const { name, receiver, parameters, startLine, endLine } = source;
    const url = access.project.isSample ? null : codeUrl({ ...finding, path, startLine, endLine });
    candidates.push({
      name,
      receiver,
      parameters,
      path,
      url,
      listing: await makeListing(code, { ...source, firstLine: startLine }),
    });
  }
  return { candidates, total: found.length, problem: reader?.problem ?? null };
}
