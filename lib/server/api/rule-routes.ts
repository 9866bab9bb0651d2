import { z } from "zod";
import { listRules, ruleRecord } from "@/lib/projects/standing-rules/list-rules";
import { makeRule, previewQuery, previewRule, ruleInput } from "@/lib/projects/standing-rules/make-rule";
import { undoRule } from "@/lib/projects/standing-rules/undo-rule";
import { jsonBody } from "./request-body";
import { type Route, route } from "./route";

const RULES = "/api/v1/projects/:project/rules";

export const RULE_ROUTES: Route[] = [
  route("GET", RULES, {
    handle: ({ caller, project }) => listRules(caller, project),
    describe: {
      summary: "The standing rules, newest first (maintainers)",
      answer: z.object({ items: z.array(ruleRecord) }),
    },
  }),
  route("GET", `${RULES}/preview`, {
    handle: ({ caller, project, query }) => previewRule(caller, project, query),
    describe: {
      summary: "How many findings a rule would cover (maintainers)",
      query: previewQuery,
      answer: "application/json",
    },
  }),
  route("POST", RULES, {
    handle: async ({ caller, project, request }) => makeRule(caller, project, await jsonBody(request)),
    describe: { summary: "Make a standing rule (maintainers)", body: ruleInput, answer: ruleRecord },
  }),
  route("DELETE", `${RULES}/:id`, {
    handle: ({ caller, project, id }) => undoRule(caller, project, id),
    describe: { summary: "Undo a standing rule (maintainers)" },
  }),
];
