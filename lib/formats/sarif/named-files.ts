// The drop zone runs this in the browser, to send no file that is ignored or not code unless a result names it.
import { goModsAbove, isGo } from "@/lib/finding/language";
import { locationsIn } from "./locations";
import { artifactOf, type Hints, pathResolver } from "./paths";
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

export const repositoryOf = ({ versionControlProvenance: [provenance] }: SarifRun): string | null =>
  /^(?:[a-z+]+:\/\/)?(?:[^@/]+@)?(?:www\.)?github\.com[/:]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/i.exec(
    provenance?.repositoryUri ?? "",
  )?.[1] ?? null;

/** The files of the source that reading a log will ask for. What is wrong with the log is left for that to tell. */
export function namedFiles(log: unknown, { repository, hasFile }: Hints): string[] {
  const paths = new Set<string | null>();
  for (const given of sarifLog.safeParse(log).data?.runs ?? []) {
    const run = sarifRun.safeParse(given).data;
    if (!run) continue;
    const pathOf = pathResolver(run, { repository: repository ?? repositoryOf(run), hasFile });
    for (const value of run.results ?? []) {
      const result = sarifResult.safeParse(value).data;
      if (!result || isNoProblem(result)) continue;
      paths.add(pathOf(artifactOf(result)));
      for (const location of [...locationsIn(result), ...threadsOf(result, run).flat()])
        paths.add(pathOf(location?.physicalLocation?.artifactLocation));
    }
  }
  const files = [...paths].filter((path) => path !== null).filter(hasFile);
  const goMods = files.filter(isGo).flatMap((path) => goModsAbove(path).find(hasFile) ?? []);
  return [...new Set([...files, ...goMods])];
}
