import fs from "node:fs";
import path from "node:path";
import { type Alert, joinLines, snippetLines } from "@/lib/finding/alert";
import { packageRoot } from "@/lib/package-root";
import { folderKey } from "@/lib/review/source/checkout";
import { claimOf, type SampleClaim } from "./claims";

export const MODULE_REPOSITORY = "example/harbor";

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

/** The sample's Go module as it is stored: each file's text, and each folder's names. */
export function moduleFiles(folder = "."): Map<string, string> {
  const root = path.join(packageRoot, "lib/ingest/sample/module");
  const entries = fs.readdirSync(path.join(root, folder), { withFileTypes: true });
  return new Map([
    [folderKey(folder), entries.map(({ name }) => name).join("\n")],
    ...entries.flatMap((entry): [string, string][] => {
      const name = path.posix.join(folder, entry.name);
      return entry.isDirectory()
        ? [...moduleFiles(name)]
        : [[name, fs.readFileSync(path.join(root, name), "utf8")]];
    }),
  ]);
}

/** The findings that come with their whole file and their callees. */
export const moduleFindings = (files: Map<string, string>): Partial<Alert>[] =>
  LOOPS.map(({ variable, claim, ...place }) => ({
    ...place,
    repository: MODULE_REPOSITORY,
    snippet: joinLines(snippetLines(files.get(place.path) ?? "").slice(place.startLine - 1, place.endLine)),
    ...claimOf(variable, claim),
  }));
