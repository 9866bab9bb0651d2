import type { Caller } from "@/lib/accounts/access";
import { readCode } from "@/lib/code/read-code";
import { updateFinding } from "@/lib/db/findings/findings";
import { isSighting } from "@/lib/db/findings/on-branch";
import { snippetLines } from "@/lib/finding/alert";
import { lineOf } from "@/lib/finding/place";
import { goVersionAmong } from "@/lib/go/go-mod";
import { buildView } from "@/lib/review/view-finding";
import { openCode } from "./finding-code";

export type LoadedSource = Awaited<ReturnType<typeof loadSource>>;

/** Fetches the finding's file and go.mod. The view is given again if they changed what it shows. */
export async function loadSource(caller: Caller, findingId: string, input: unknown = {}) {
  const code = await openCode(caller, findingId, input);
  const { access, finding, ownPath } = code;
  const files = await code.findWithModule(ownPath);
  const text = files.get(ownPath);
  if (text === undefined) {
    return {
      view: null,
      file: null,
      problem: code.missing(ownPath).message,
      mayPass: code.reader?.mayPass ?? false,
    };
  }

  // A go.mod that could not be fetched this time may have been known before.
  const learned = { hasSource: true, goVersion: goVersionAmong(files, ownPath) ?? finding.goVersion };
  const isNews = !finding.hasSource || learned.goVersion !== finding.goVersion;
  if (isNews && !isSighting(finding)) await updateFinding(finding.id, learned);
  const holder = (await readCode(ownPath, text))?.functionAround(lineOf(finding) ?? 1);
  return {
    view: isNews ? await buildView(access, { ...finding, ...learned }) : null,
    file: { lineCount: snippetLines(text).length, hasFunction: Boolean(holder) },
    problem: null,
    mayPass: false,
  };
}
