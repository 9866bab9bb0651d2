// The drop zone runs this in the browser, to send no file that is ignored or not code unless a result names it.
import { goModsAbove, isGo } from "@/lib/finding/language";
import { batchesOf } from "@/lib/formats/kept";
import { locationsIn } from "./locations";
import { artifactOf, type Hints, type PathOf, pathResolver } from "./paths";
import { unmappedRepositoryOf } from "./provenance";
import {
  type SarifLocation,
  type SarifResult,
  type SarifRun,
  sarifLog,
  sarifResult,
  sarifRun,
} from "./schema";

export const isNoProblem = ({ kind, baselineState }: SarifResult): boolean =>
  kind === "pass" || kind === "notApplicable" || baselineState === "absent";

/** The steps of each of its flows. */
export const threadsOf = (result: SarifResult, run: SarifRun): SarifLocation[][] =>
  result.codeFlows
    .flatMap((flow) => flow?.threadFlows ?? [])
    .map((thread) =>
      (thread?.locations ?? []).flatMap(
        (step) => step?.location ?? run.threadFlowLocations[step?.index ?? -1]?.location ?? [],
      ),
    );

/** Its locations, and the steps of its flows. */
export const placesOf = (result: SarifResult, run: SarifRun): SarifLocation[] => [
  ...locationsIn(result),
  ...threadsOf(result, run).flat(),
];

/** Of the files that exist, those that the results name, and the go.mod that governs each Go file. */
export function filesNamedIn(
  results: SarifResult[],
  run: SarifRun,
  pathOf: PathOf,
  exists: (path: string) => boolean,
) {
  const artifacts = results.flatMap((result) => [
    artifactOf(result),
    ...placesOf(result, run).map((place) => place?.physicalLocation?.artifactLocation),
  ]);
  const files = [...new Set(artifacts.map(pathOf))].filter((path) => path !== null).filter(exists);
  const goMods = files.filter(isGo).flatMap((path) => goModsAbove(path).find(exists) ?? []);
  return [...new Set([...files, ...goMods])];
}

export const resolverFor = (run: SarifRun, { repository, source }: Hints): PathOf =>
  pathResolver(run, { repository: repository ?? unmappedRepositoryOf(run), source });

function* runsOf(log: unknown): Generator<SarifRun> {
  for (const given of sarifLog.safeParse(log).data?.runs ?? []) {
    const run = sarifRun.safeParse(given).data;
    if (run) yield run;
  }
}

const problemsIn = (batch: unknown[]): SarifResult[] =>
  batch.flatMap((value) => sarifResult.safeParse(value).data ?? []).filter((result) => !isNoProblem(result));

/** The files of the source that reading a log will ask for. What is wrong with the log is left for that to tell. */
export function namedFiles(log: unknown, hints: Required<Hints>): string[] {
  const paths = new Set<string>();
  for (const run of runsOf(log)) {
    const pathOf = resolverFor(run, hints);
    for (const batch of batchesOf(run.results ?? []))
      for (const path of filesNamedIn(problemsIn(batch), run, pathOf, hints.source.has)) paths.add(path);
  }
  return [...paths];
}

/** Such a run names no file, and still needs its source, which shows what has been fixed. */
export const hasCleanRun = (log: unknown): boolean =>
  [...runsOf(log)].some((run) =>
    [...batchesOf(run.results ?? [])].every((batch) => problemsIn(batch).length === 0),
  );
