import { INDEX_VERSION } from "@/lib/code/index-file";
import { type Name, readCode } from "@/lib/code/read-code";
import { groupBy } from "@/lib/collections";
import { findHighlight, saveHighlight } from "@/lib/db/findings/analyses";
import { snippetLines } from "@/lib/finding/alert";
import { digest } from "@/lib/finding/candidate";
import { languageOf } from "@/lib/finding/language";
import type { Listing, Marks, NameMark } from "@/lib/finding/listing";
import type { Span } from "@/lib/finding/marks";
import { clip } from "@/lib/finding/text";
import { HIGHLIGHT_VERSION, highlight } from "@/lib/formats/highlight";

/** A browser is slow to show more than this. */
export const MOST_LISTED_LINES = 5_000;
const LONGEST_LINE = 5_000;

/** A file, or a snippet that starts at `firstLine`. Without `startLine` and `endLine`, all of it is shown. */
export type Excerpt = {
  path: string;
  text: string;
  firstLine?: number;
  startLine?: number;
  endLine?: number;
};

type Lettering = Pick<Listing, "tokens" | "names">;

export const makeListing = async (excerpt: Excerpt, marks: Partial<Marks> = {}): Promise<Listing> =>
  assemble(excerpt, await letter(excerpt), marks);

/** For code that every reviewer of a finding sees. Colouring is slow, so it is done once, and stored. */
export async function makeStoredListing(excerpt: Excerpt, marks: Partial<Marks>): Promise<Listing> {
  const { from, to } = rangeOf(excerpt);
  const key = digest(HIGHLIGHT_VERSION, INDEX_VERSION, languageOf(excerpt.path), excerpt.text, from, to);
  const stored = await findHighlight(key);
  const lettering: Lettering = stored ? JSON.parse(stored) : await letter(excerpt);
  if (!stored) await saveHighlight(key, JSON.stringify(lettering));
  return assemble(excerpt, lettering, marks);
}

/** The text's lines, and the indexes of the first that is shown and of the one after the last. */
function rangeOf({ text, firstLine = 1, startLine = firstLine, endLine = Infinity }: Excerpt) {
  const lines = snippetLines(text).map((line) => clip(line, LONGEST_LINE));
  const from = Math.max(0, startLine - firstLine);
  return { lines, from, to: Math.min(lines.length, endLine - firstLine + 1, from + MOST_LISTED_LINES) };
}

function assemble(excerpt: Excerpt, lettering: Lettering, marks: Partial<Marks>): Listing {
  const { lines, from, to } = rangeOf(excerpt);
  const firstLine = (excerpt.firstLine ?? 1) + from;
  const shown = <Mark extends Span>(all: Mark[] = []) =>
    all.filter(({ line }) => line >= firstLine && line < firstLine + to - from);
  return {
    path: excerpt.path,
    firstLine,
    lines: lines.slice(from, to),
    ...lettering,
    uses: shown(marks.uses),
    carriers: shown(marks.carriers),
    underlined: shown(marks.underlined),
  };
}

async function letter(excerpt: Excerpt): Promise<Lettering> {
  const { lines, from, to } = rangeOf(excerpt);
  const names = (await readCode(excerpt.path, excerpt.text))?.names ?? [];
  const start = Math.max(startOfCode(lines, names, from), from - MOST_LISTED_LINES);
  const tokens = await highlight(lines.slice(start, to), languageOf(excerpt.path));
  const namesOn = groupBy(names, ({ line }) => line - 1);
  return {
    tokens: tokens.slice(from - start),
    names: lines
      .slice(from, to)
      .map((_, index) =>
        (namesOn.get(from + index) ?? [])
          .filter(({ end }) => end < LONGEST_LINE)
          .map(({ start, end, isCall }): NameMark => [start, end, isCall ? 1 : 0]),
      ),
  };
}

/**
 * Colouring must not start inside a comment or a string, and from the top of a long file it takes seconds. So it
 * starts at the nearest line that the whole file's parse shows to be code: one with only plain words before a name.
 */
function startOfCode(lines: string[], names: Name[], from: number): number {
  const leading = names.findLast(
    ({ line, start }) => line - 1 <= from && /^[\w\s]*$/.test(lines[line - 1]?.slice(0, start) ?? ""),
  );
  return leading ? leading.line - 1 : 0;
}
