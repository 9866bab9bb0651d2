import { findHighlight, saveHighlight } from "@/lib/db/findings/analyses";
import { snippetLines } from "@/lib/finding/alert";
import { digest } from "@/lib/finding/candidate";
import { languageOf } from "@/lib/finding/language";
import type { Listing } from "@/lib/finding/listing";
import { HIGHLIGHT_VERSION, highlight } from "@/lib/formats/highlight";

/** Colouring more lines than this would keep every other request waiting. */
const MOST_COLOURED_LINES = 5_000;

/** Highlighting is slow, so it is done once for any piece of code, and stored. */
export async function makeListing(
  code: string,
  marks: Pick<Listing, "firstLine" | "uses" | "calls">,
  path: string | null = null,
): Promise<Listing> {
  const lines = snippetLines(code);
  const language = languageOf(path);
  const key = digest(HIGHLIGHT_VERSION, language, code);
  const stored = await findHighlight(key);
  const tokens = stored ? JSON.parse(stored) : await highlight(lines.slice(0, MOST_COLOURED_LINES), language);
  if (!stored) await saveHighlight(key, JSON.stringify(tokens));
  return { firstLine: marks.firstLine, lines, tokens, uses: marks.uses, calls: marks.calls };
}
