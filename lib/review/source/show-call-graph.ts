import type { Caller } from "@/lib/accounts/access";
import { buildCallGraph } from "@/lib/code/call-graph";
import { lineOf } from "@/lib/finding/place";
import { openCode } from "./finding-code";

export type ShownCallGraph = Awaited<ReturnType<typeof showCallGraph>>;

/** Who calls the function that holds the finding, and what its flagged lines call. */
export async function showCallGraph(caller: Caller, findingId: string, input?: unknown) {
  const code = await openCode(caller, findingId, input);
  const file = await code.read();
  if (file.isSnippet) throw code.missing(file.path);
  const line = lineOf(code.finding) ?? 1;
  const flagged = { ...file, line, endLine: code.finding.flaggedEndLine ?? line };
  return { ...(await buildCallGraph(await code.codeBase(file), flagged)), caveat: code.caveat(file) };
}
