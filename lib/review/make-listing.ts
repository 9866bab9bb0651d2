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
/** From its start, or from where its flagged range starts. */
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

/** An excerpt with its text's lines, and the indexes of the first that is shown and of the one after the last. */
type Cut = Excerpt & { lines: string[]; from: number; to: number };

export async function makeListing(excerpt: Excerpt, marks: Partial<Marks>): Promise<Listing> {
  const cut = cutOut(excerpt);
  return assemble(cut, await letter(cut), marks);
}

/** For code that every reviewer of a finding sees. Colouring is slow, so it is done once, and stored. */
export async function makeStoredListing(excerpt: Excerpt, marks: Partial<Marks>): Promise<Listing> {
  const cut = cutOut(excerpt);
  const key = digest(HIGHLIGHT_VERSION, INDEX_VERSION, languageOf(cut.path), cut.text, cut.from, cut.to);
  const stored = await findHighlight(key);
  const lettering: Lettering = stored ? JSON.parse(stored) : await letter(cut);
  if (!stored) await saveHighlight(key, JSON.stringify(lettering));
  return assemble(cut, lettering, marks);
}

function cutOut(excerpt: Excerpt): Cut {
  const { text, firstLine = 1, startLine = firstLine, endLine = Infinity } = excerpt;
  const lines = snippetLines(text);
  const from = Math.max(0, startLine - firstLine);
  return {
    ...excerpt,
    lines,
    from,
    to: Math.min(lines.length, endLine - firstLine + 1, from + MOST_LISTED_LINES),
  };
}

/** It keeps the uses beyond its lines, since any of them may decide the verdict. */
function assemble(
  cut: Cut,
  lettering: Lettering,
  { uses = [], carriers = [], underlined = [] }: Partial<Marks>,
): Listing {
  const firstLine = (cut.firstLine ?? 1) + cut.from;
  const [flagged] = underlined;
  const lines = cut.lines
    .slice(cut.from, cut.to)
    .map((line, index) =>
      clip(line, LONGEST_LINE + (flagged?.line === firstLine + index ? flagged.start : 0)),
    );
  const isShown = ({ line }: Span) => line >= firstLine && line < firstLine + lines.length;
  return {
    path: cut.path,
    firstLine,
    lines,
    ...lettering,
    uses,
    carriers: carriers.filter(isShown),
    underlined: underlined.filter(isShown),
  };
}

async function letter({ path, text, lines, from, to }: Cut): Promise<Lettering> {
  const names = (await readCode(path, text))?.names ?? [];
  const start = Math.max(startOfCode(lines, names, from), from - MOST_LISTED_LINES);
  const tokens = await highlight(lines.slice(start, to), languageOf(path));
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
