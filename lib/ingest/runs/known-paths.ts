// A log that names its files from another root has the right paths only with its source. Without, it borrows them.
import type { Run, RunResult } from "@/lib/finding/run";
import { chained } from "@/lib/formats/kept";
import { endsWithPath, pairByTail } from "@/lib/matching/pair-files";
import type { Traits } from "@/lib/matching/traits";

/** The run with the paths of the files that are stored for earlier findings. It changes those of `later` to match. */
export function withKnownPaths(run: Run, earlier: Traits[], later: Traits[]): Run {
  const pathsOf = (results: Traits[]) => new Set(results.flatMap(({ path }) => path ?? []));
  const [stored, given] = [pathsOf(earlier.filter(({ checkout }) => checkout !== null)), pathsOf(later)];
  const unknown = [...given].filter((path) => !stored.has(path));
  const pairs = [
    ...pairByTail(
      unknown,
      [...stored].filter((path) => !given.has(path)),
    ),
  ].filter(([path, known]) => endsWithPath(path, known) || endsWithPath(known, path));
  // If most paths are known as they are, the others are namesakes.
  if (pairs.length <= given.size - unknown.length) return run;

  const known = new Map(pairs);
  const [root = "", otherRoot] = new Set(pairs.map(([path, tail]) => path.slice(0, -tail.length)));
  const rename = (path: string) =>
    known.get(path) ?? (otherRoot === undefined && path.startsWith(root) ? path.slice(root.length) : path);
  for (const result of later) result.path &&= rename(result.path);
  return { ...run, results: chained([() => renamed(run.results, rename)]) };
}

function* renamed(results: Iterable<RunResult>, rename: (path: string) => string): Generator<RunResult> {
  const moved = <Place extends { path?: string | null }>(place: Place): Place =>
    place.path ? { ...place, path: rename(place.path) } : place;
  for (const result of results) {
    const graphs = result.graphs.map((graph) => ({ ...graph, nodes: graph.nodes.map(moved) }));
    yield { ...moved(result), graphs, locations: result.locations?.map(moved) };
  }
}
