import { joinLines, snippetLines } from "@/lib/finding/alert";
import type { Run } from "@/lib/finding/run";
import type { SuppliedSource } from "@/lib/finding/supplied-source";
import { NO_ALERT } from "@/lib/ingest/columns";
import { claimOf, type SampleClaim } from "./claims";

/** Calls are matched by name alone, so the graph soon wanders off into code that never runs here. */
const FROM_FITS = {
  "fits/2": "clearance/2 describe/1 Printf/3",
  "describe/1": "Sprintf/3 Format/1",
  "Printf/3": "Output/2 Sprintf/3",
  "Sprintf/3": "newPrinter/0 doPrintf/2 free/0",
  "newPrinter/0": "Get/0 init/1",
  "Get/0": "pin/0 getSlow/1 dial/1",
  "doPrintf/2": "printArg/2 argNumber/4 badVerb/1",
  "printArg/2": "handleMethods/1 printValue/3 fmtString/2",
  "handleMethods/1": "Error/0 String/0 catchPanic/3",
  "printValue/3": "Field/1 MapRange/0 handleMethods/1",
  "badVerb/1": "printArg/2 String/0",
  "String/0": "Format/1 Marshal/1 Lock/0",
  "Format/1": "AppendFormat/2",
  "AppendFormat/2": "locabs/0 nextChunk/1 appendInt/3",
  "locabs/0": "lookup/1",
  "lookup/1": "Do/1 resolve/2",
  "Do/1": "doSlow/1 send/2",
  "send/2": "RoundTrip/1 setDeadline/3",
  "RoundTrip/1": "getConn/2 closeBody/0",
  "getConn/2": "queueForDial/1",
  "queueForDial/1": "dial/1",
  "resolve/2": "exchange/3 DoChan/2",
  "exchange/3": "dial/1",
  "dial/1": "dialParallel/3",
  "Marshal/1": "encode/2",
  "encode/2": "Write/1 Field/1",
  "Output/2": "formatHeader/4 Lock/0 Write/1",
  "Write/1": "Flush/0 grow/1",
  "Flush/0": "startWriter/0",
  "free/0": "Put/1",
  "Put/1": "pin/0 startCleaner/0",
};

const LOOPS: { path: string; startLine: number; endLine: number; variable: string; claim: SampleClaim }[] = [
  {
    path: "dispatch/planner.go",
    startLine: 27,
    endLine: 43,
    variable: "ship",
    claim: ["goroutine", 28, FROM_FITS],
  },
  {
    path: "notify/reminders.go",
    startLine: 15,
    endLine: 20,
    variable: "crate",
    claim: ["goroutine", 17, { "Send/2": "compose/2 deliver/1", "deliver/1": "Post/2 Done/0" }],
  },
  {
    path: "dispatch/loader.go",
    startLine: 18,
    endLine: 26,
    variable: "crate",
    claim: ["store", 22, { "Add/1": "stow/1" }],
  },
  {
    path: "billing/invoice.go",
    startLine: 19,
    endLine: 29,
    variable: "crate",
    claim: ["store", 23, { "dailyRate/1": "classOf/1" }],
  },
];

/** The Go loops that come with their whole file and their callees. */
export async function moduleFindings(source: SuppliedSource): Promise<Pick<Run, "results" | "files">> {
  const files = await source.read(["go.mod", ...LOOPS.map(({ path }) => path)]);
  const results = LOOPS.map(({ variable, claim, ...place }) => ({
    ...NO_ALERT,
    ...place,
    snippet: joinLines(snippetLines(files.get(place.path) ?? "").slice(place.startLine - 1, place.endLine)),
    ...claimOf(variable, claim),
  }));
  return { results, files };
}
