// biome-ignore lint/style/useNodejsImportProtocol: the drop zone runs this too, and Next.js supplies only the bare name
import { posix as path } from "path";
import { type ArtifactLocation, type SarifResult, type SarifRun, sarifResult } from "./schema";

const LONGEST_BASE_CHAIN = 8;
const MOST_ROOTS = 20;
/** Enough to tell where the code was on the tool's machine. */
const SAMPLED_RESULTS = 200;

/** What the importer knows that the log may not. */
export type Hints = { repository: string | null; hasFile: (path: string) => boolean };

export type PathOf = (location: ArtifactLocation) => string | null;

export const artifactOf = (result: SarifResult): ArtifactLocation =>
  result.locations[0]?.physicalLocation?.artifactLocation ?? result.analysisTarget;

/** Returns the function that gives a location's best path from the root of the code. */
export function pathResolver(run: SarifRun, hints: Hints): PathOf {
  const bases = run.originalUriBaseIds ?? {};
  const asWritten = (given: ArtifactLocation): string | null => {
    const location = given?.uri ? given : run.artifacts[given?.index ?? -1]?.location;
    if (!location?.uri) return null;
    let name = toPath(location.uri);
    let base = bases[location.uriBaseId ?? ""];
    // An absolute base is where the code was on the tool's machine, which says nothing here.
    for (let step = 0; base?.uri && step < LONGEST_BASE_CHAIN; step++) {
      const folder = toPath(base.uri);
      if (path.isAbsolute(name) || path.isAbsolute(folder)) break;
      name = path.join(folder, name);
      base = bases[base.uriBaseId ?? ""];
    }
    return name;
  };

  const sample = (run.results ?? [])
    .slice(0, SAMPLED_RESULTS)
    .flatMap((value) => sarifResult.safeParse(value).data ?? []);
  const absolute = [...new Set(sample.map(artifactOf).map(asWritten))].filter(
    (name): name is string => name?.startsWith("/") ?? false,
  );
  const declared = [...Object.values(bases), ...run.invocations.map((call) => call?.workingDirectory)]
    .flatMap((location) => (location?.uri ? path.join(toPath(location.uri), "/") : []))
    .filter(path.isAbsolute)
    .slice(0, MOST_ROOTS);
  const roots = [...likelyRoot(absolute, hints), ...declared];
  return (location) => {
    const name = asWritten(location);
    if (name === null || !path.isAbsolute(name)) return name;
    const root = roots.find((folder) => folder !== "/" && name.startsWith(folder)) ?? "/";
    return name.slice(root.length) || null;
  };
}

/** Unlike decodeURIComponent, it leaves a stray percent sign as it is. */
const percentDecode = (uri: string): string =>
  new URLSearchParams(`uri=${uri.replace(/[&+]/g, encodeURIComponent)}`).get("uri") ?? uri;

/** A URI or a path, from any system, with forward slashes. One with a scheme or a drive letter is absolute. */
function toPath(uri: string): string {
  const slashed = percentDecode(uri).replaceAll("\\", "/");
  return path.normalize(slashed.replace(/^(?:file:\/*|[a-z][a-z\d+.-]*:\/+)(?:[a-z]:\/)?/i, "/"));
}

/** The folder that held the code: the one under which most paths are in the source, or else the repository's namesake. */
function likelyRoot(absolutePaths: string[], { repository, hasFile }: Hints): string[] {
  const namesake = repository && `/${path.basename(repository)}/`;
  const votes = new Map<string, number>();
  for (const name of absolutePaths) {
    const folders = [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index + 1));
    const root =
      folders.find((folder) => hasFile(name.slice(folder.length))) ??
      // GitHub Actions checks out into NAME/NAME.
      folders.find(
        (folder) => namesake && folder.endsWith(namesake) && !name.startsWith(folder + namesake.slice(1)),
      );
    if (root) votes.set(root, (votes.get(root) ?? 0) + 1);
  }
  return [...votes]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 1)
    .map(([root]) => root);
}
