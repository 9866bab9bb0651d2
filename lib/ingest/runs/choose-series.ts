// A series is `CATEGORY:REPOSITORY`, in digests.
import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { listSeries, renameSeries, type Series } from "@/lib/db/runs/results";
import { digest } from "@/lib/finding/candidate";
import type { Run } from "@/lib/finding/run";
import { storable } from "@/lib/finding/text";
import { signsUnderAnyPath } from "@/lib/matching/pair-files";
import { carryDefaultBranch, isUsualDefault } from "./default-branch";
import { type Earlier, loadEarlier, loadLater } from "./load-traits";
import { WHOLE } from "./shards";

const NO_REPOSITORY = "?";

/** So many findings and results are enough to tell whether they are about one code base. */
const SAMPLE = 5_000;

/** `size` is the number of the run's results or of the series' findings, whichever is greater. Zero for a new series. */
type Choice = { series: string; repository: string | null; size: number };

/** The series that a run belongs to. One that had no repository takes the run's. */
export async function chooseSeries(projectId: number, run: Run): Promise<Choice> {
  const tool = storable(run.tool);
  const { prefix, name, hasAddress } = identityOf(run);
  const stored = await listSeries(projectId, tool);
  // The repository may have been named only once.
  const candidates = stored.filter(({ series }) =>
    series.startsWith(hasAddress ? prefix + NO_REPOSITORY : prefix),
  );
  const same = stored.find(({ series }) => series === name);
  const fresh = {
    series: name ?? prefix + NO_REPOSITORY + digest(randomUUID()),
    repository: run.repository,
    size: 0,
  };
  if (!same && candidates.length === 0) return fresh;

  const survey = await surveyOf(run);
  const found = same ?? (await likeliest(candidates, { projectId, tool }, run, survey));
  if (!found) return fresh;
  const size = Math.max(found.findings, survey.results);
  if (same || !hasAddress)
    return { series: found.series, repository: run.repository ?? found.repository, size };

  if (run.repository) await carryDefaultBranch(projectId, run.repository);
  await renameSeries(
    { projectId, tool, series: found.series },
    { series: fresh.series, repository: run.repository },
  );
  return { ...fresh, size };
}

/** It has no `name` if the run says nothing of its code base. */
function identityOf({ repository, codeBase, category }: Run) {
  const address = repository?.toLowerCase() ?? codeBase?.remote;
  const kind = category ?? codeBase?.folder;
  const prefix = `${digest(kind ?? "")}:`;
  const unnamed = kind === undefined ? undefined : prefix + NO_REPOSITORY;
  return { prefix, name: address ? prefix + digest(address) : unnamed, hasAddress: Boolean(address) };
}

async function surveyOf(run: Run) {
  const paths = new Set<string | null>([...(run.files?.keys() ?? []), ...(run.named ?? [])]);
  let results = 0;
  for (const { path } of run.results) {
    paths.add(path);
    if (++results % SAMPLE === 0) await setImmediate();
  }
  return { paths, results };
}

type Survey = Awaited<ReturnType<typeof surveyOf>>;

async function likeliest<Candidate extends { series: string }>(
  candidates: Candidate[],
  ofTool: Omit<Series, "series">,
  run: Run,
  { paths, results }: Survey,
): Promise<Candidate | undefined> {
  const signs = new Set((await loadLater(run, null, SAMPLE)).flatMap(signsUnderAnyPath));
  const scored = [];
  for (const candidate of candidates) {
    const earlier = await loadEarlier({ ...ofTool, series: candidate.series }, WHOLE, null, SAMPLE);
    scored.push({ candidate, shared: countShared(earlier, paths, signs, run) });
  }
  const [best, other] = scored.sort((a, b) => b.shared - a.shared);
  // Such a run makes sense only after another, which may not be stored if it names a repository of its own.
  const isSequel = results === 0 || run.gap === "partial" || (run.branch && !isUsualDefault(run.branch));
  const mustFollow = isSequel && !identityOf(run).hasAddress;
  return best?.shared || (mustFollow && !other) ? best?.candidate : undefined;
}

/** A path that a log gave as absolute loses its first folders once the source is supplied. */
const tailsOf = (path: string | null) =>
  path?.split("/").map((_, index, parts) => parts.slice(index).join("/")) ?? [null];

/** How many findings show that the run is about their code base. Weak signs count only if most findings give them. */
function countShared(
  earlier: Earlier[],
  paths: Survey["paths"],
  signs: Set<string>,
  { source }: Run,
): number {
  const inSameFiles = earlier.filter(({ path }) => tailsOf(path).some((tail) => paths.has(tail)));
  if (inSameFiles.length > 0) return inSameFiles.length;

  const open = earlier.filter(({ isReported }) => isReported);
  const asked = open.length > 0 ? open : earlier;
  const { length } = asked.filter(
    (old) => signsUnderAnyPath(old).some((sign) => signs.has(sign)) || (old.path && source?.has(old.path)),
  );
  return length * 2 >= asked.length ? length : 0;
}
