import type { Alert, Location } from "./alert";

export type Place = Pick<Alert, "path" | "startLine" | "flaggedLine">;

/** The line by which a finding is named. Its snippet may start well before the flagged one. */
export const lineOf = ({ flaggedLine, startLine }: Omit<Place, "path">): number | null =>
  flaggedLine ?? startLine;

export function formatPlace(place: Place): string {
  const line = lineOf(place);
  return `${place.path ?? "No file"}${line === null ? "" : `:${line}`}`;
}

/** Those after the flagged one, without any that only names it again. */
export function otherLocations([first, ...others]: Location[] = []): Location[] {
  return others.filter(
    ({ path, line, column }) => path !== first?.path || line !== first.line || column !== first.column,
  );
}

/** Where the other locations are, in terms that outlast a move of the code that holds them all. */
export function shapeOf(locations: Location[] = []) {
  const [first] = locations;
  return otherLocations(locations).map(({ path, line, column }) =>
    path === first?.path
      ? { file: null, line: (line ?? 0) - (first.line ?? 0), column }
      : { file: path?.split("/").at(-1), line: line ?? 0, column },
  );
}

const MOST_NAMED = 4;

/** Such as `dict.c:75:15, 81:16`. Of many it names the last, which is where results from one place part ways. */
export function formatOtherLocations(locations: Location[]): string | null {
  const others = otherLocations(locations).filter(({ path }) => path !== null);
  const named = others.slice(-MOST_NAMED).map(({ path, line, column }, index, all) => {
    const isInSameFile = line !== null && path === all[index - 1]?.path;
    return [!isInSameFile && path, line, line && column].filter(Boolean).join(":");
  });
  const more = others.length - named.length;
  return named.length === 0 ? null : `${named.join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** A definition's name, after that of the type that it belongs to. */
export const fullNameOf = ({ owner, name }: { owner: string | null; name: string }): string =>
  owner && owner !== name ? `${owner}.${name}` : name;
