import type { Caller } from "@/lib/accounts/access";
import { findUses } from "@/lib/code/uses";
import { groupBy } from "@/lib/collections";
import { snippetLines } from "@/lib/finding/alert";
import { clip } from "@/lib/finding/text";
import { linesAround } from "@/lib/review/quote";
import { validate } from "@/lib/validate";
import { openCode } from "./finding-code";
import { nameRef, placeOf } from "./places";

const MOST_USES = 300;
const LONGEST_PREVIEW = 160;

export type ShownUses = Awaited<ReturnType<typeof showUses>>;

/** The lines that use a name: those in the function where it was chosen, and those in the rest of the code. */
export async function showUses(caller: Caller, findingId: string, input: unknown) {
  const code = await openCode(caller, findingId, input);
  const ref = validate(nameRef, input);
  const file = await code.read(ref.path);
  const base = await code.codeBase(file);
  const place = await placeOf(file, ref);
  const { uses, isComplete } = place
    ? await findUses(base, place, MOST_USES)
    : { uses: [], isComplete: true };

  const byPath = groupBy(uses, ({ path }) => path);
  const texts = await base.texts([...byPath.keys()]);
  const rows = [...byPath].flatMap(([path, inFile]) => {
    const lines = snippetLines(texts.get(path) ?? "");
    return inFile
      .filter(({ line }, index) => line !== inFile[index - 1]?.line)
      .map(({ line, start, end }) => {
        const preview = clip(lines[line - 1]?.trim() ?? "", LONGEST_PREVIEW);
        return { path, line, column: start + 1, endColumn: end + 1, preview };
      });
  });
  const { startLine, endLine, isFunction } = await linesAround(file.path, file.text, ref.line);
  const isNear = ({ path, line }: (typeof rows)[number]) =>
    isFunction && path === file.path && line >= startLine && line <= endLine;
  return {
    inFunction: rows.filter(isNear),
    elsewhere: rows.filter((row) => !isNear(row)),
    isComplete,
    caveat: code.caveat(file),
  };
}
