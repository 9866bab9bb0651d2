// The API that programs may rely on. Routes and fields are added, and never removed or renamed.

import { viewToken } from "@/lib/accounts/api-tokens";
import { checkHealth } from "@/lib/accounts/check-health";
import { branchQuery, findingQuery } from "@/lib/finding/filters";
import { findingRecord } from "@/lib/finding/record";
import { runsPage } from "@/lib/finding/run-record";
import { listRuns, runsQuery } from "@/lib/ingest/runs/list-runs";
import { CHANGE_HEADER } from "@/lib/page-headers";
import { compareReporters, comparisonQuery } from "@/lib/report/compare-reporters";
import { exportFindings, exportFormat } from "@/lib/report/export-findings";
import { exportSuggestions, exportVotes } from "@/lib/report/export-votes";
import { leaderboardQuery, viewLeaderboard } from "@/lib/report/view-leaderboard";
import { viewReport } from "@/lib/report/view-report";
import { bugReportQuery, writeBugReport } from "@/lib/report/write-bug-report";
import { castVote, voteInput, withdrawVote } from "@/lib/review/cast-vote";
import { getFinding, listFindings } from "@/lib/review/list-findings";
import { nextFinding, queueQuery } from "@/lib/review/next-finding";
import { revealFinding } from "@/lib/review/reveal-finding";
import { ruleOnFinding, rulingInput } from "@/lib/review/rule-on-finding";
import { skipFinding, skipInput, unskipAll, unskipFinding } from "@/lib/review/skip-finding";
import { confidenceInput } from "@/lib/review/suggest-verdict";
import { viewQuestion } from "@/lib/review/view-question";
import { findingsPage, healthAnswer, questionAnswer, tokenAnswer, voteAnswer } from "./answers";
import { COMMENT_ROUTES } from "./comment-routes";
import { IMPORT_ROUTES } from "./import-routes";
import { openApiDocument } from "./openapi";
import { jsonBody } from "./request-body";
import { type Route, route } from "./route";
import { RULE_ROUTES } from "./rule-routes";
import { download } from "./send";
import { SOURCE_ROUTES } from "./source-routes";

const PROJECT = "/api/v1/projects/:project";
const FINDING = "/api/v1/findings/:id";

export const PUBLIC_ROUTES: Route[] = [
  route("GET", "/api/health", {
    handle: checkHealth,
    describe: { summary: "200 once the database answers", answer: healthAnswer },
  }),
  route("GET", "/api/v1/openapi.json", {
    handle: async () => openApiDocument(PUBLIC_ROUTES),
    describe: { summary: "This document", answer: "application/json" },
  }),
  route("GET", "/api/v1/token", {
    handle: ({ caller }) => viewToken(caller),
    forCi: true,
    describe: { summary: "What the caller's token opens", answer: tokenAnswer },
  }),

  route("GET", `${PROJECT}/findings`, {
    handle: ({ caller, project, filters }) => listFindings(caller, project, filters),
    describe: { summary: "A page of findings", query: findingQuery, answer: findingsPage },
  }),
  route("GET", `${PROJECT}/next`, {
    handle: ({ caller, project, filters }) => nextFinding(caller, project, filters),
    describe: {
      summary: "The caller's next finding",
      query: queueQuery,
      answer: findingRecord,
      emptyWhen: "None is waiting",
    },
  }),
  route("DELETE", `${PROJECT}/skips`, {
    handle: ({ caller, project }) => unskipAll(caller, project),
    describe: { summary: "Bring back all that the caller skipped" },
  }),
  ...IMPORT_ROUTES,
  ...RULE_ROUTES,
  route("GET", `${PROJECT}/runs`, {
    handle: ({ caller, project, query }) => listRuns(caller, project, query),
    describe: { summary: "A page of runs, newest first", query: runsQuery, answer: runsPage },
  }),
  route("GET", `${PROJECT}/export`, {
    handle: async ({ caller, project, filters }) => download(await exportFindings(caller, project, filters)),
    costs: "exports",
    forCi: ({ format }) => format === "code-scanning",
    describe: {
      summary: "Every finding that passes the filters",
      query: findingQuery.omit({ cursor: true, limit: true }).extend(exportFormat.shape),
      answer: "*/*",
    },
  }),
  route("GET", `${PROJECT}/report`, {
    handle: ({ caller, project }) => viewReport(caller, project),
    describe: { summary: "The report (maintainers)", answer: "application/json" },
  }),
  route("GET", `${PROJECT}/report/bugs`, {
    handle: async ({ caller, project, query }) => download(await writeBugReport(caller, project, query)),
    describe: {
      summary: "A repository's confirmed bugs (maintainers)",
      query: bugReportQuery,
      answer: "text/markdown",
    },
  }),
  route("GET", `${PROJECT}/votes`, {
    handle: async ({ caller, project }) => download(await exportVotes(caller, project)),
    describe: { summary: "The votes table (maintainers)", answer: "text/csv" },
  }),
  route("GET", `${PROJECT}/suggestions`, {
    handle: async ({ caller, project }) => download(await exportSuggestions(caller, project)),
    describe: { summary: "The table of models' suggestions (maintainers)", answer: "text/csv" },
  }),
  route("GET", `${PROJECT}/comparison`, {
    handle: ({ caller, project, query }) => compareReporters(caller, project, query),
    describe: {
      summary: "Two tools or runs side by side (maintainers)",
      query: comparisonQuery,
      answer: "application/json",
    },
  }),
  route("GET", `${PROJECT}/leaderboard`, {
    handle: ({ caller, project, query }) => viewLeaderboard(caller, project, query),
    describe: { summary: "The leaderboard", query: leaderboardQuery, answer: "application/json" },
  }),

  route("GET", FINDING, {
    handle: ({ caller, id, query }) => getFinding(caller, id, query),
    describe: { summary: "One finding", query: branchQuery, answer: findingRecord },
  }),
  route("GET", `${FINDING}/question`, {
    handle: ({ caller, id }) => viewQuestion(caller, id),
    describe: { summary: "The project's verdicts, tags and guidelines for it", answer: questionAnswer },
  }),
  ...SOURCE_ROUTES,
  ...COMMENT_ROUTES,
  route("PUT", `${FINDING}/vote`, {
    handle: async ({ caller, id, request, headers }) =>
      castVote(caller, id, await jsonBody(request), headers.get(CHANGE_HEADER)),
    describe: {
      summary: "Cast or change the caller's vote, or a model's suggestion",
      body: voteInput.extend(confidenceInput.shape),
      answer: voteAnswer,
    },
  }),
  route("DELETE", `${FINDING}/vote`, {
    handle: ({ caller, id }) => withdrawVote(caller, id),
    describe: { summary: "Withdraw the caller's vote", answer: voteAnswer },
  }),
  route("PUT", `${FINDING}/skip`, {
    handle: async ({ caller, id, request }) => skipFinding(caller, id, await jsonBody(request)),
    describe: { summary: "Take it out of the caller's queue", body: skipInput },
  }),
  route("DELETE", `${FINDING}/skip`, {
    handle: ({ caller, id }) => unskipFinding(caller, id),
    describe: { summary: "Put it back in the caller's queue" },
  }),
  route("POST", `${FINDING}/reveal`, {
    handle: ({ caller, id }) => revealFinding(caller, id),
    describe: { summary: "Show its results to the caller without a vote, which is recorded" },
  }),
  route("PUT", `${FINDING}/ruling`, {
    handle: async ({ caller, id, request }) => ruleOnFinding(caller, id, await jsonBody(request)),
    describe: { summary: "Rule on it, or with null lift the ruling (maintainers)", body: rulingInput },
  }),
];
