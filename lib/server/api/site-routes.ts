// What the site's own pages call and link to. Programs get no promise about these.
import { exportAccount } from "@/lib/accounts/own-account";
import { finishGithubSignIn } from "@/lib/auth/sessions";
import { viewLatestUpload } from "@/lib/ingest/uploads/view-upload";
import { downloadTable } from "@/lib/report/view-publication";
import { viewUnread } from "@/lib/review/inbox";
import { nextToReview } from "@/lib/review/next-finding";
import { showDefinitions } from "@/lib/review/source/find-definitions";
import { loadSource } from "@/lib/review/source/load-source";
import { showCallGraph } from "@/lib/review/source/show-call-graph";
import { showContext } from "@/lib/review/source/show-context";
import { showExcerpt } from "@/lib/review/source/show-excerpt";
import { showUses } from "@/lib/review/source/show-uses";
import { undoChoice } from "@/lib/review/undo-choice";
import { viewFinding } from "@/lib/review/view-finding";
import { settings } from "@/lib/settings";
import { retryOwnPushes, viewOwnPushes } from "@/lib/sync/own-pushes";
import { jsonBody } from "./request-body";
import { route } from "./route";
import { download } from "./send";

export const SITE_ROUTES = [
  // The only one of better-auth's routes that is served.
  route("GET", "/api/auth/callback/github", {
    handle: ({ request, headers }) =>
      finishGithubSignIn(new Request(new URL(request.url ?? "", settings().publicUrl), { headers })),
  }),
  route("GET", "/api/ui/account", {
    handle: async ({ caller }) => download(await exportAccount(caller)),
  }),
  route("GET", "/api/ui/inbox", { handle: ({ caller }) => viewUnread(caller) }),
  route("GET", "/api/ui/pushes", { handle: ({ caller }) => viewOwnPushes(caller) }),
  route("POST", "/api/ui/pushes/retry", { handle: ({ caller }) => retryOwnPushes(caller) }),
  route("GET", "/api/ui/uploads/latest", {
    handle: ({ caller, query }) => viewLatestUpload(caller, query.project),
  }),
  route("GET", "/api/ui/projects/:project/next", {
    handle: ({ caller, project, filters }) => nextToReview(caller, project, filters),
  }),
  route("GET", "/api/ui/findings/:id", {
    handle: ({ caller, id, query }) =>
      viewFinding(caller, id, { branch: query.branch, keepsBlind: query.keepsBlind === "true" }),
  }),
  route("POST", "/api/ui/findings/:id/undo", {
    handle: async ({ caller, id, request }) => undoChoice(caller, id, await jsonBody(request)),
  }),
  route("GET", "/api/ui/findings/:id/source", {
    handle: ({ caller, id, query }) => loadSource(caller, id, query),
    costs: "source requests",
  }),
  ...Object.entries({
    calls: showCallGraph,
    context: showContext,
    definitions: showDefinitions,
    uses: showUses,
    excerpt: showExcerpt,
  }).map(([part, show]) =>
    route("POST", `/api/ui/findings/:id/${part}`, {
      handle: async ({ caller, id, request }) => show(caller, id, await jsonBody(request)),
      costs: "source requests",
    }),
  ),
  route("GET", "/published/:id/:table", {
    handle: async ({ id, table }) => download(await downloadTable(id, table)),
    costs: "exports",
  }),
];
