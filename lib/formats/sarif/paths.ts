// biome-ignore lint/style/useNodejsImportProtocol: the drop zone runs this too, and Next.js supplies only the bare name
import { posix as path } from "path";
import { groupBy } from "@/lib/collections";
import { fileNameOf } from "@/lib/finding/place";
import type { SuppliedSource } from "@/lib/finding/supplied-source";
import { batchesOf } from "@/lib/formats/kept";
import { type ArtifactLocation, type SarifResult, type SarifRun, sarifResult } from "./schema";

const LONGEST_BASE_CHAIN = 8;
const MOST_ROOTS = 1_000;
/** Enough to tell where the code was on the tool's machine. */
const SAMPLED_RESULTS = 200;

/** What the importer knows that the log may not. */
export type Hints = { repository: string | null; source?: Pick<SuppliedSource, "has" | "paths"> };

export type PathOf = (location: ArtifactLocation) => string | null;

export const artifactOf = (result: SarifResult): ArtifactLocation =>
  result.locations[0]?.physicalLocation?.artifactLocation ?? result.analysisTarget;

/** Returns the function that gives a location's best path from the root of the code. */
export function pathResolver(run: SarifRun, hints: Hints): PathOf {
  const roots = [...likelyRoot(sampleOfAbsolutePaths(run), hints), ...declaredRoots(run)];
  const inSource = sourcePathFinder(hints);
  return (location) => {
    const name = asWritten(run, location);
    if (name === null) return null;
    const root = roots.find((folder) => folder !== "/" && name.startsWith(folder)) ?? "/";
    const relative = path.isAbsolute(name) ? name.slice(root.length) : name;
    return relative ? inSource(relative) : null;
  };
}

/** With its bases before it. It is absolute if the last of them is. */
function asWritten(run: SarifRun, given: ArtifactLocation): string | null {
  const location = given?.uri ? given : run.artifacts[given?.index ?? -1]?.location;
  if (!location?.uri) return null;
  let name = toPath(location.uri);
  let base = run.originalUriBaseIds?.[location.uriBaseId ?? ""];
  for (let step = 0; base?.uri && !path.isAbsolute(name) && step < LONGEST_BASE_CHAIN; step++) {
    name = path.join(toPath(base.uri), name);
    base = run.originalUriBaseIds?.[base.uriBaseId ?? ""];
  }
  return name;
}

/** A location that names only a base is that folder. */
export const asFolder = (location: ArtifactLocation): ArtifactLocation =>
  location && { uriBaseId: location.uriBaseId, uri: `${location.uri ?? "."}/` };

/** Where the log says that the code was on the tool's machine. Of two nested folders, the outer one is the root. */
function declaredRoots(run: SarifRun): string[] {
  const kinds = [
    run.versionControlProvenance.map((entry) => entry?.mappedTo),
    Object.values(run.originalUriBaseIds ?? {}).filter(
      (base) => base?.uri && path.isAbsolute(toPath(base.uri)),
    ),
    run.invocations.map((call) => call?.workingDirectory),
  ];
  const [mapped = [], bases = [], working = []] = kinds.map((locations) =>
    locations
      .slice(0, MOST_ROOTS)
      .flatMap((location) => asWritten(run, asFolder(location)) ?? [])
      .filter(path.isAbsolute)
      .sort((a, b) => a.length - b.length),
  );
  // Only a folder that holds all of the repositories is the root of the first.
  const [outermost = "/"] = mapped;
  const isRoot =
    mapped.length === run.versionControlProvenance.length &&
    mapped.every((name) => name.startsWith(outermost));
  return [...(isRoot ? [outermost] : []), ...bases, ...working];
}

function sampleOfAbsolutePaths(run: SarifRun): string[] {
  const paths = new Set<string>();
  let results = 0;
  for (const batch of batchesOf(run.results ?? [])) {
    for (const result of batch.flatMap((value) => sarifResult.safeParse(value).data ?? [])) {
      const name = asWritten(run, artifactOf(result));
      if (name?.startsWith("/")) paths.add(name);
    }
    results += batch.length;
    if (results >= SAMPLED_RESULTS) break;
  }
  return [...paths];
}

/** Tools that read compiled code know only a file's package. The one file of the source that ends so is meant. */
function sourcePathFinder({ source }: Hints): (name: string) => string {
  const found = new Map<string, string>();
  let byFileName: Map<string, string[]> | undefined;
  const find = (name: string) => {
    if (!source || source.has(name)) return name;
    byFileName ??= groupBy(source.paths, fileNameOf);
    const [only = name, other] =
      byFileName.get(fileNameOf(name))?.filter((file) => file.endsWith(`/${name}`)) ?? [];
    return other ? name : only;
  };
  return (name) => found.get(name) ?? (found.set(name, find(name)).get(name) as string);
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
function likelyRoot(absolutePaths: string[], { repository, source }: Hints): string[] {
  const namesake = repository && `/${path.basename(repository)}/`;
  const votes = new Map<string, number>();
  for (const name of absolutePaths) {
    const folders = [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index + 1));
    const root =
      folders.find((folder) => source?.has(name.slice(folder.length))) ??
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
