// The promised routes on a finding's code. They wait for the index, or build it.
import { z } from "zod";
import { definitionsQuery, listDefinitions } from "@/lib/review/source/find-definitions";
import { callersQuery, listCallers } from "@/lib/review/source/list-callers";
import { fileQuery, readFile } from "@/lib/review/source/read-file";
import { route } from "./route";

const place = { path: z.string(), line: z.int(), column: z.int() };
const isGuess = z.boolean().describe("Only the name supports it");
const caveat = z.string().nullable().describe("Why the search did not see all of the code");

const definition = z.object({
  ...place,
  name: z.string(),
  kind: z.string().describe("Such as function, method, macro, constant, field or type"),
  owner: z.string().nullable().describe("The type that it is a member of"),
  startLine: z.int(),
  endLine: z.int(),
  isGuess,
});

const call = z.object({
  ...place,
  isGuess,
  within: definition.nullable().describe("Null at the top of a file"),
});

export const SOURCE_ROUTES = [
  route("GET", "/api/v1/findings/:id/source", {
    handle: async ({ caller, id, query }) =>
      new Response(await readFile(caller, id, query), {
        headers: { "content-type": "text/plain; charset=utf-8" },
      }),
    costs: "source requests",
    describe: { summary: "A file of the finding's code", query: fileQuery, answer: "text/plain" },
  }),
  route("GET", "/api/v1/findings/:id/definitions", {
    handle: ({ caller, id, query }) => listDefinitions(caller, id, query),
    costs: "source requests",
    describe: {
      summary: "The definitions of the name at a place, best first. None for a name from outside the code",
      query: definitionsQuery,
      answer: z.object({ items: z.array(definition), caveat }),
    },
  }),
  route("GET", "/api/v1/findings/:id/callers", {
    handle: ({ caller, id, query }) => listCallers(caller, id, query),
    costs: "source requests",
    describe: {
      summary: "The calls of the function whose name is on a line, sure ones first",
      query: callersQuery,
      answer: z.object({
        items: z.array(call),
        isComplete: z.boolean().describe("False if a limit ended the search"),
        caveat,
      }),
    },
  }),
];
