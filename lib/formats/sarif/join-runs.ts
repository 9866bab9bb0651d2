import type { Run, RunResult } from "@/lib/finding/run";
import { chained } from "@/lib/formats/kept";
import type { LoggedRun } from "./read-log";

type Part = { run: LoggedRun; log: LoggedRun[] };

/**
 * Joins the runs that are parts of one analysis, so that no part closes another's findings. Those of one tool are,
 * unless they come in two logs that name different commits. A log that comes twice counts once.
 */
export function joinRuns(logs: LoggedRun[][]): Run[] {
  const groups: { key: string; parts: Part[] }[] = [];
  for (const log of logs) {
    for (const run of log) {
      const code = run.repository?.toLowerCase() ?? run.codeBase;
      const key = JSON.stringify([run.tool, code, run.category, run.branch]);
      const fits = ({ run: { commit }, log: other }: Part) =>
        other === log || commit === null || run.commit === null || commit === run.commit;
      const isRepeated = (part: Part) =>
        part.log !== log && part.run.digest === run.digest && part.run.gap === run.gap;
      const parts = groups.find((group) => group.key === key && group.parts.every(fits))?.parts;
      if (!parts) groups.push({ key, parts: [{ run, log }] });
      else if (!parts.some(isRepeated)) parts.push({ run, log });
    }
  }
  return groups.map(({ parts }) => joined(parts.map(({ run }) => run)));
}

const joined = (parts: Run[]): Run => ({
  ...(parts[0] as Run),
  commit: parts.find(({ commit }) => commit)?.commit ?? null,
  results: chained(parts.map((part) => () => withCommit(part))),
  gap: parts.find(({ gap }) => gap)?.gap,
  ruleTitles: new Map(parts.flatMap(({ ruleTitles = [] }) => [...ruleTitles])),
  files: new Map(parts.flatMap(({ files = [] }) => [...files])),
  named: new Set(parts.flatMap(({ named = [] }) => [...named])),
});

function* withCommit({ results, commit }: Run): Generator<RunResult> {
  for (const result of results) yield { ...result, commit };
}
