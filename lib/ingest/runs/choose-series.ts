// A series is `CATEGORY:REPOSITORY`, in digests.
import { randomUUID } from "node:crypto";
import { listSeries, renameSeries } from "@/lib/db/runs/results";
import { digest } from "@/lib/finding/candidate";
import type { Run } from "@/lib/finding/run";
import { storable } from "@/lib/finding/text";
import { signsUnderAnyPath } from "@/lib/matching/pair-files";
import type { Traits } from "@/lib/matching/traits";
import { carryDefaultBranch, isUsualDefault } from "./default-branch";
import { type Earlier, loadEarlier } from "./load-traits";

const NO_REPOSITORY = "?";

/** `isKnown`: it has findings. */
type Choice = { series: string; repository: string | null; isKnown: boolean };

/** The series that a run belongs to. One that had no repository takes the run's. */
export async function chooseSeries(
  projectId: number,
  run: Run,
  later: () => Promise<Traits[]>,
): Promise<Choice> {
  const { remote, folder } = { remote: undefined, folder: undefined, ...run.codeBase };
  const [tool, category, address] = [
    storable(run.tool),
    run.category ?? folder,
    run.repository?.toLowerCase() ?? remote,
  ];
  const prefix = `${digest(category ?? "")}:`;
  const unnamed = prefix + NO_REPOSITORY;
  const named = address ? prefix + digest(address) : category && unnamed;
  const stored = await listSeries(projectId, tool);
  const same = stored.find(({ series }) => series === named);
  if (same) return { series: same.series, repository: run.repository ?? same.repository, isKnown: true };

  // The repository may have been named only once.
  const candidates = stored.filter(({ series }) => series.startsWith(address ? unnamed : prefix));
  let best = { candidate: candidates[0], shared: 0 };
  for (const candidate of candidates) {
    const earlier = await loadEarlier({ projectId, tool, series: candidate.series }, null);
    const shared = countShared(earlier, await later(), run);
    if (shared > best.shared) best = { candidate, shared };
  }
  const mustFollow = async () =>
    run.gap || (run.branch && !isUsualDefault(run.branch)) || (await later()).length === 0;
  if (!best.candidate || (best.shared === 0 && !(candidates.length === 1 && (await mustFollow()))))
    return { series: named || unnamed + digest(randomUUID()), repository: run.repository, isKnown: false };
  if (!address || !named) return { ...best.candidate, isKnown: true };

  const renamed = { series: named, repository: run.repository };
  if (run.repository) await carryDefaultBranch(projectId, run.repository);
  await renameSeries({ projectId, tool, series: best.candidate.series }, renamed);
  return { ...renamed, isKnown: true };
}

/** A path that a log gave as absolute loses its first folders once the source is supplied. */
const tailsOf = (path: string | null) =>
  path?.split("/").map((_, index, parts) => parts.slice(index).join("/")) ?? [null];

/** How many findings show that the run is about their code base. Weak signs count only if most findings give them. */
function countShared(earlier: Earlier[], later: Traits[], { files, named, source }: Run): number {
  const paths = new Set([...later.map(({ path }) => path), ...(files?.keys() ?? []), ...(named ?? [])]);
  const inSameFiles = earlier.filter(({ path }) => tailsOf(path).some((tail) => paths.has(tail)));
  if (inSameFiles.length > 0) return inSameFiles.length;

  const signs = new Set(later.flatMap(signsUnderAnyPath));
  const open = earlier.filter(({ isReported }) => isReported);
  const asked = open.length > 0 ? open : earlier;
  const { length } = asked.filter(
    (old) => signsUnderAnyPath(old).some((sign) => signs.has(sign)) || (old.path && source?.has(old.path)),
  );
  return length * 2 >= asked.length ? length : 0;
}
