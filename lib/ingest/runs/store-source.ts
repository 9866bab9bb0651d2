import path from "node:path/posix";
import { groupBy, inBatches } from "@/lib/collections";
import { listStoredPaths, localCheckout, markStored, saveSourceFiles } from "@/lib/db/source/source-files";
import { digest } from "@/lib/finding/candidate";
import { storable, withLineFeeds } from "@/lib/finding/text";
import { folderKey, LONGEST_PATH } from "@/lib/review/source/checkout";

const FILES_A_BATCH = 40;

/** Stores files with their folders' listings, under a digest of them all, which it returns. Null for no files. */
export async function storeSource(projectId: number, files: Map<string, string>): Promise<string | null> {
  const paths = [...files.keys()]
    .filter((name) => name.length <= LONGEST_PATH && name === storable(name))
    .sort();
  if (paths.length === 0) return null;
  const localSource = digest(paths.map((name) => digest(name, files.get(name))));
  const listings = [...groupBy(paths, path.dirname)].map(
    ([folder, names]) => [folderKey(folder), names.map((name) => path.basename(name)).join("\n")] as const,
  );
  const texts = new Map([...paths.map((name) => [name, files.get(name) ?? ""] as const), ...listings]);

  const checkout = localCheckout(projectId, localSource);
  const stored = await listStoredPaths(checkout);
  for (const batch of inBatches(
    [...texts].filter(([name]) => !stored.has(name)),
    FILES_A_BATCH,
  )) {
    await saveSourceFiles(
      checkout,
      new Map(batch.map(([name, text]) => [name, storable(withLineFeeds(text))])),
    );
  }
  await markStored(projectId, localSource);
  return localSource;
}
