import { type Caller, requireFinding } from "@/lib/accounts/access";
import { updateFinding } from "@/lib/db/findings/findings";
import { snippetLines } from "@/lib/finding/alert";
import { isGo } from "@/lib/finding/language";
import { enclosingFunction } from "@/lib/go/functions";
import { buildView } from "@/lib/review/view-finding";
import { anchorLine, readFindingFile } from "./finding-file";

export type LoadedSource = Awaited<ReturnType<typeof loadSource>>;

/** Fetches the finding's file and go.mod. The view is given again if they changed what it shows. */
export async function loadSource(caller: Caller, findingId: string) {
  const access = await requireFinding(caller, findingId, "reader");
  const { finding } = access;
  const { text, goVersion, problem } = await readFindingFile(access, finding);
  if (text === undefined) return { view: null, file: null, problem };

  // A go.mod that could not be fetched this time may have been known before.
  const learned = { hasSource: true, goVersion: goVersion ?? finding.goVersion };
  const isNews = !finding.hasSource || learned.goVersion !== finding.goVersion;
  if (isNews) await updateFinding(finding.id, learned);
  return {
    view: isNews ? await buildView(access, { ...finding, ...learned }) : null,
    file: {
      lineCount: snippetLines(text).length,
      hasFunction: isGo(finding.path) && (await enclosingFunction(text, anchorLine(finding))) !== null,
    },
    problem: null,
  };
}
