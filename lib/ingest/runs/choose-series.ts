import { groupBy } from "@/lib/collections";
import { digest } from "@/lib/finding/candidate";
import type { Run } from "@/lib/finding/run";

type Earlier = { series: string | null; path: string | null };

const NO_REPOSITORY = "?";

/** A path that a log gave as absolute loses its first folders once the source is supplied. */
const tailsOf = (path: string | null) =>
  path?.split("/").map((_, index, parts) => parts.slice(index).join("/")) ?? [null];

/** The series that a run belongs to, `CATEGORY:REPOSITORY` in digests, and the findings that the run follows. */
export function chooseSeries<Finding extends Earlier>(run: Run, ofSameTool: Finding[]) {
  const category = `${digest(run.category ?? "")}:`;
  const unnamed = category + NO_REPOSITORY;
  const groups = groupBy(ofSameTool, (finding) => finding.series ?? "");
  const named = run.repository ? category + digest(run.repository.toLowerCase()) : run.category && unnamed;
  if (named && groups.has(named)) return { series: named, earlier: groups.get(named) ?? [] };

  // The repository may have been named only once. Otherwise, shared files are the only sign of the same code base.
  const paths = new Set([...run.results.map((result) => result.path), ...(run.files?.keys() ?? [])]);
  const candidates = [...groups]
    .filter(([series]) => series.startsWith(run.repository ? unnamed : category))
    .map(([series, earlier]) => ({
      series,
      earlier,
      shared: earlier.filter(({ path }) => tailsOf(path).some((tail) => paths.has(tail))).length,
    }))
    .sort((a, b) => b.shared - a.shared);
  const [best] = candidates;
  if (best && best.shared > 0) {
    return { series: run.repository && named ? named : best.series, earlier: best.earlier };
  }
  return { series: named || unnamed + digest([...paths]), earlier: [] };
}
