import type { ChosenFolder } from "@/components/import/chosen-files";
import { listCodeFiles } from "@/lib/code/code-files";
import { LIMITS, requireSourceWithinLimits } from "@/lib/finding/limits";
import { hasCleanRun, namedFiles } from "@/lib/formats/sarif/named-files";
import { treeOf } from "./file-tree";

type Files = ChosenFolder["files"];

/** The files to send, by their paths in the logs: the code, and whatever else a result names. */
export async function chooseSource(folders: ChosenFolder[], logs: object[], repository: string | null) {
  const { all, named } = bestRoot(folders, logs, repository);
  const files = new Map<string, File>();
  let [bytes, tooLarge] = [0, 0];
  // Source that no result names is of other code.
  const isOfOtherCode = named.length === 0 && !logs.some(hasCleanRun);
  const paths = isOfOtherCode ? [] : new Set([...named, ...listCodeFiles(await treeOf(all))]);
  for (const path of paths) {
    const file = await all.get(path)?.();
    if (!file) continue;
    if (file.size > LIMITS.sourceFileBytes) tooLarge++;
    else {
      bytes += file.size;
      requireSourceWithinLimits(files.set(path, file).size, bytes);
    }
  }
  return { files, tooLarge };
}

/** The logs' paths start either inside one of the folders, or with the folders' own names. */
function bestRoot(folders: ChosenFolder[], logs: object[], repository: string | null) {
  const above: Files = new Map(
    folders.flatMap(({ name, files }) =>
      [...files].map(([path, open]) => [`${name}/${path}`, open] as const),
    ),
  );
  return [...folders.map(({ files }) => files), above]
    .map((all) => {
      const hints = { repository, source: { has: (path: string) => all.has(path), paths: [...all.keys()] } };
      return { all, named: logs.flatMap((log) => namedFiles(log, hints)) };
    })
    .reduce((best, other) => (other.named.length > best.named.length ? other : best));
}
