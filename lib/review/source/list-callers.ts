import { z } from "zod";
import type { Caller } from "@/lib/accounts/access";
import { findCallers } from "@/lib/code/callers";
import { branchQuery } from "@/lib/finding/filters";
import { validate } from "@/lib/validate";
import { openCodeForProgram } from "./finding-code";
import { filePath, position } from "./places";

export const callersQuery = branchQuery.extend({
  path: filePath.optional().describe("By default, the finding's own file"),
  line: position.describe("The line of the function's name"),
  limit: z.coerce.number().int().min(1).max(1_000).default(100),
});

export async function listCallers(caller: Caller, findingId: string, input: unknown) {
  const code = await openCodeForProgram(caller, findingId, input);
  const { path, line, limit } = validate(callersQuery, input);
  const file = await code.read(path);
  const { calls, isComplete } = await findCallers(
    await code.codeBase(file),
    { path: file.path, line },
    limit,
  );
  return { items: calls, isComplete, caveat: code.caveat(file) };
}
