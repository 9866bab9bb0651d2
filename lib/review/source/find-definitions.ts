import { z } from "zod";
import type { Caller } from "@/lib/accounts/access";
import type { CodeBase } from "@/lib/code/code-base";
import { type Definition, findDefinitions, findFunctionsNamed, findMembers } from "@/lib/code/definitions";
import { branchQuery } from "@/lib/finding/filters";
import { validate } from "@/lib/validate";
import { type CodeText, type FindingCode, openCode, openCodeForProgram } from "./finding-code";
import { filePath, nameRef, nameText, placeOf, position } from "./places";

export const definitionsQuery = branchQuery.extend({
  path: filePath.optional().describe("By default, the finding's own file"),
  line: position,
  column: position.describe("From 1, in UTF-16 units, anywhere within the name"),
});

/** For programs. */
export async function listDefinitions(caller: Caller, findingId: string, input: unknown) {
  const code = await openCodeForProgram(caller, findingId, input);
  const { path, line, column } = validate(definitionsQuery, input);
  const file = await code.read(path);
  const { items } = await search(code, file, (base) =>
    findDefinitions(base, { path: file.path, line, column }),
  );
  return { items, caveat: code.caveat(file) };
}

/** A label of an analyzer's graph has no place, but only a name and an arity. */
const nameQuery = z.union([nameRef, z.object({ name: nameText, arity: z.int().nonnegative().nullable() })]);
export type NameQuery = z.output<typeof nameQuery>;
export type ShownDefinitions = Awaited<ReturnType<typeof showDefinitions>>;

/** For the screen. Where the likeliest is a type, `members` are its methods. */
export async function showDefinitions(caller: Caller, findingId: string, input: unknown) {
  const code = await openCode(caller, findingId, input);
  const query = validate(nameQuery, input);
  const file = await code.read("path" in query ? query.path : undefined);
  const place = "path" in query && (await placeOf(file, query));
  const arity = "arity" in query ? query.arity : null;
  const { items, base } = await search(code, file, (within) =>
    place
      ? findDefinitions(within, place)
      : findFunctionsNamed(within, { from: file.path, name: query.name, arity }),
  );
  const members = items[0]?.kind === "type" ? await findMembers(base, items[0]) : [];
  return { items, members, caveat: code.caveat(file) };
}

/** GitHub is not asked for more when the file itself leaves no doubt. */
async function search(code: FindingCode, file: CodeText, find: (base: CodeBase) => Promise<Definition[]>) {
  const attempt = async (withImports: boolean) => {
    const base = await code.codeBase(file, { withImports });
    return { base, items: await find(base) };
  };
  const stored = await attempt(false);
  const [best] = stored.items;
  const isSettled = best?.path === file.path && !best.isGuess && best.kind !== "type";
  return isSettled || !code.isOnGithub ? stored : attempt(true);
}
