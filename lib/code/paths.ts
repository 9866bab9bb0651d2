import path from "node:path/posix";

/** A file's folder with its closing slash, or "" at the root. */
export const folderOf = (file: string): string => file.slice(0, file.lastIndexOf("/") + 1);

/** The folders that hold a file, nearest first. */
export function foldersAbove(file: string): string[] {
  const folder = folderOf(file);
  return folder === "" ? [""] : [folder, ...foldersAbove(folder.slice(0, -1))];
}

/** A path that is relative to a file's folder, as a place that starts at the root. */
export const beside = (file: string, relative: string): string => path.join("/", folderOf(file), relative);

export const stemOf = (file: string): string => path.parse(file).name;

/** How many folders lie between two files. Going up counts for more than going down. */
export function distance(from: string, to: string): number {
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  const foldersLeft = (file: string) => {
    let count = 0;
    for (let at = file.indexOf("/", shared); at >= 0; at = file.indexOf("/", at + 1)) count++;
    return count;
  };
  return from === to ? 0 : 1 + 2 * foldersLeft(from) + foldersLeft(to);
}

export function nearestFirst(from: string, paths: string[]): string[] {
  return paths
    .map((file) => ({ file, steps: distance(from, file) }))
    .sort((a, b) => a.steps - b.steps || (a.file < b.file ? -1 : 1))
    .map(({ file }) => file);
}

/** Whether a file lies at one of the places that `Facts.modules.places` gives. */
export function liesAt(place: string, file: string): boolean {
  if (place.endsWith("**")) {
    const folder = place.slice(0, -2);
    return folder.startsWith("/") ? `/${file}`.startsWith(folder) : `/${file}`.includes(`/${folder}`);
  }
  const own = `/${place.endsWith("/") ? folderOf(file) : file}`;
  if (place.startsWith("/")) return own === place;
  // The code's root may itself lie inside the package.
  return own.endsWith(`/${place}`) || (own !== "/" && place.endsWith(own));
}

/** The paths that a place is likeliest to mean for the file `from`, for when they cannot be searched. */
export function pathsAt(place: string, from: string): string[] {
  if (place.endsWith("**")) return [];
  if (place.startsWith("/")) return [place.slice(1)];
  // "org/a/" likeliest starts where the file's own path has "org/".
  const first = place.slice(0, place.indexOf("/") + 1);
  const isOwnStart = (folder: string) => Number(first !== "" && from.startsWith(folder + first));
  return foldersAbove(from)
    .sort((a, b) => isOwnStart(b) - isOwnStart(a))
    .map((folder) => folder + place);
}
