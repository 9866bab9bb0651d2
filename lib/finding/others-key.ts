import { type Location, withoutWhitespace } from "./alert";
import { digest } from "./candidate";
import { otherLocations } from "./place";

/** Enough to tell a place from its neighbours, also in a minified file. */
const COMPARED_CHARACTERS = 200;

/** A digest of the code at the other locations. Null with none, or without any of their code. */
export function othersKeyOf(
  locations: Location[],
  linesOf: (path: string) => string[] | undefined,
): string | null {
  const code = otherLocations(locations).map(({ path, line, column }) => {
    const text = path === null || line === null ? "" : (linesOf(path)?.[line - 1] ?? "");
    const at = (column ?? 1) - 1;
    const sides = [
      text.slice(Math.max(0, at - COMPARED_CHARACTERS), at),
      text.slice(at, at + COMPARED_CHARACTERS),
    ];
    return sides.map(withoutWhitespace);
  });
  return code.flat().some(Boolean) ? digest(code) : null;
}
