import type { Caller } from "@/lib/accounts/access";
import { branchQuery } from "@/lib/finding/filters";
import { validate } from "@/lib/validate";
import { openCodeForProgram } from "./finding-code";
import { filePath } from "./places";

export const fileQuery = branchQuery.extend({
  path: filePath.optional().describe("By default, the finding's own file"),
});

/** A whole file of the finding's code. */
export async function readFile(caller: Caller, findingId: string, input: unknown): Promise<string> {
  const code = await openCodeForProgram(caller, findingId, input);
  const { path = code.ownPath } = validate(fileQuery, input);
  const text = await code.find(path);
  if (text === undefined) throw code.missing(path);
  return text;
}
