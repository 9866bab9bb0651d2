import type { Access } from "@/lib/accounts/access";
import { isVendoredPath } from "@/lib/code/test-paths";
import type { FindingRow } from "@/lib/db/findings/findings";
import { goModsAbove, isGo } from "@/lib/finding/language";
import { checkoutOf } from "./checkout";
import { SourceReader } from "./source-reader";

/** A line of the flagged code. A snippet's first line may be context, outside its function. */
export const anchorLine = ({ startLine, flaggedLine, flaggedEndLine }: FindingRow): number =>
  (flaggedEndLine === null ? startLine : flaggedLine) ?? 1;

const HOW_TO_SUPPLY = "Import the log again with its source: --source DIR, or --repository and --commit.";

/** A file of the finding's checkout, or why it cannot be had. */
export async function readFileOf(access: Access, finding: FindingRow, path: string | null) {
  const checkout = checkoutOf(finding);
  if (path === null) return { problem: "The finding names no file." };
  if (!checkout) return { problem: `The finding has no source to read more from. ${HOW_TO_SUPPLY}` };
  const reader = new SourceReader(access, checkout);
  const text = (await reader.read([path, ...(isGo(path) ? goModsAbove(path) : [])])).get(path);
  if (text !== undefined) return { text, reader, problem: null };
  if (access.project.isSample) return { problem: "This sample is only a snippet." };
  if (finding.localSource) return { problem: "This file was not in the source that came with the finding." };
  return { problem: reader.problem ?? "GitHub has no such file at that commit, or it is too large to send." };
}

/** The finding's own file, with the Go version that it is compiled by. */
export async function readFindingFile(access: Access, finding: FindingRow) {
  const { text, reader, problem } = await readFileOf(access, finding, finding.path);
  if (text === undefined) return { problem };
  if (finding.path === null || !isGo(finding.path)) return { text, goVersion: null, problem: null };
  const module = await reader.moduleOf(finding.path);
  // Vendored code is compiled by its own module's version, not by that of the module around it.
  const isGoverned =
    module && !isVendoredPath(finding.path.slice(module.root === "." ? 0 : module.root.length));
  return { text, goVersion: isGoverned ? module.goVersion : null, problem: null };
}
