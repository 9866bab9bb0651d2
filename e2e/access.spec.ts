// Tries every page, route and server action as each kind of person. A new one fails here until it has its row.
import fs from "node:fs";
import { createLoginLink } from "@/lib/accounts/login-links";
import { db } from "@/lib/db/engine/client";
import { createInvitation } from "@/lib/projects/invitations";
import { publishReport } from "@/lib/report/publish-report";
import { castVote } from "@/lib/review/cast-vote";
import { ROUTES as SERVED } from "@/lib/server/api/serve-api";
import { jsonLines, restIssues } from "@/test/issues";
import { makeProject } from "@/test/site";
import { ACTIONS, PAGES, ROUTES } from "./support/access-table";
import { expect, signIn, test } from "./support/fixtures";

const PEOPLE = ["stranger", "outsider", "reviewer", "expert", "maintainer", "owner"];
const CODES = { 401: "unauthenticated", 403: "forbidden", 404: "not_found" };

const readJson = (file) => JSON.parse(fs.readFileSync(file, "utf8"));
const builtActions = () => Object.entries(readJson(".next/server/server-reference-manifest.json").node);

const builtPages = () =>
  fs
    .readdirSync("app", { recursive: true })
    .filter((file) => /(?:^|\/)(?:page|route)\.tsx?$/.test(file))
    .map((file) => `/${file}`.replace(/\/\(\w+\)|\/page\.tsx$/g, "").replace(/\[(\w+)\]/g, ":$1") || "/");

const servedRoutes = SERVED.map(({ method, path }) => `${method} ${path}`);

test("the table has every page, route and server action, and the OpenAPI document every public route", async ({
  request,
}) => {
  expect(Object.keys(PAGES).sort()).toEqual(builtPages().sort());
  expect(Object.keys(ROUTES).sort()).toEqual(servedRoutes.toSorted());
  expect(Object.keys(ACTIONS).sort()).toEqual(
    builtActions()
      .map(([, action]) => action.exportedName)
      .sort(),
  );

  const { paths } = await (await request.get("/api/v1/openapi.json")).json();
  const documented = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, ":$1")}`),
  );
  expect(documented.sort()).toEqual(servedRoutes.filter((route) => /\/api\/(v1|health)/.test(route)).sort());
});

/** The refusal that the design asks for, or "allowed". */
function expectedOutcome(need, person, isPublic, isForm) {
  if (need === "anyone" || person === "owner") return "allowed";
  const refusal = person === "stranger" ? "unauthenticated" : "forbidden";
  if (need === "account") return person === "stranger" ? refusal : "allowed";
  if (need === "site owner" || (isForm && person === "stranger")) return refusal;
  if (!isPublic && ["stranger", "outsider"].includes(person)) return "not_found";
  const least = { reader: "stranger", reviewer: "outsider" }[need] ?? need;
  return PEOPLE.indexOf(person) >= PEOPLE.indexOf(least) ? "allowed" : refusal;
}

async function setScene(page, isPublic) {
  const { ids, member, owner } = await makeProject({ isPublic });
  await (await makeProject({ slug: "other" })).member("outsider", "maintainer");
  for (const role of ["reviewer", "expert", "maintainer"]) await member(role, role);
  const voter = await member("voter");
  await castVote(voter, ids[0], { verdict: "bug" });
  const cookies = { stranger: "" };
  for (const person of PEOPLE.slice(1)) {
    await signIn(page, person);
    cookies[person] = (await page.context().cookies())
      .map(({ name, value }) => `${name}=${value}`)
      .join("; ");
  }
  const publication = await publishReport(owner, "depot", { confirmPublic: "true" });
  const invitation = await createInvitation(owner, "depot", { role: "reviewer" });
  const fill = (path) =>
    path
      .replace(":project", "depot")
      .replace("findings/:id", `findings/${ids[0]}`)
      .replace("reviewers/:id", `reviewers/${voter.reviewer.id}`)
      .replace("published/:id", `published/${publication}`)
      .replace(":table", "votes.csv")
      .replace(":secret", invitation.split("/").at(-1));
  return { cookies, fill };
}

for (const isPublic of [false, true]) {
  test(`in a ${isPublic ? "public" : "private"} project, each person may do what the design says`, async ({
    page,
    server,
  }) => {
    const { cookies, fill } = await setScene(page, isPublic);
    const send = (person, path, { headers, ...init } = {}) =>
      fetch(server.url + fill(path), {
        ...init,
        redirect: "manual",
        headers: { cookie: cookies[person], origin: server.url, ...headers },
      });
    const outcomeOf = ({ status }) => CODES[status] ?? (status >= 500 ? `HTTP ${status}` : "allowed");
    const [actual, expected] = [{}, {}];
    async function tryAsEveryone(name, row, attempt) {
      const { need, isMissing, ...options } = typeof row === "string" ? { need: row } : row;
      for (const person of PEOPLE) {
        actual[`${name} as ${person}`] = await attempt(person, options);
        const outcome = expectedOutcome(need, person, isPublic, name in ACTIONS);
        expected[`${name} as ${person}`] = outcome === "allowed" && isMissing ? "not_found" : outcome;
      }
    }

    for (const [path, row] of Object.entries(PAGES)) {
      await tryAsEveryone(path, row, async (person) => outcomeOf(await send(person, path)));
    }
    for (const [route, row] of Object.entries(ROUTES)) {
      const [method, path] = route.split(" ");
      await tryAsEveryone(
        route,
        row,
        async (person, { query = "", body = undefined, needsSource = false }) => {
          const response = await send(person, path + query, { method, body: body && JSON.stringify(body) });
          return needsSource && response.status === 503 ? "allowed" : outcomeOf(response);
        },
      );
    }
    for (const [name, row] of Object.entries(ACTIONS)) {
      const [id, { workers }] = builtActions().find(([, action]) => action.exportedName === name);
      const path =
        Object.keys(workers)[0]
          .replace(/^app(\/\(\w+\))?|\/page$/g, "")
          .replace(/\[(\w+)\]/g, ":$1") || "/";
      await tryAsEveryone(name, row, async (person, { fields = {} }) => {
        // As React sends the previous state and a form.
        const body = new FormData();
        for (const [field, value] of Object.entries({ project: "depot", ...fields }))
          body.set(`_1_${field}`, value);
        body.set("0", '[{},"$K1"]');
        const response = await send(person, path, { method: "POST", body, headers: { "next-action": id } });
        const code = /"error":\{"code":"(\w+)"/.exec(await response.text())?.[1];
        return [...Object.values(CODES), "internal"].includes(code)
          ? code
          : response.status >= 500
            ? `HTTP ${response.status}`
            : "allowed";
      });
    }
    expect(actual).toEqual(expected);
  });
}

test("a token for CI opens its own routes in its own project, and no other route or page", async ({
  page,
  server,
}) => {
  const { cookies, fill } = await setScene(page, false);
  await signIn(page, "maintainer");
  await page.goto("/account");
  await page.getByLabel("Role").selectOption("CI job");
  await page.getByRole("button", { name: "Make a token" }).click();
  await expect(page.getByText("CI job in depot")).toBeVisible();
  const [token] = /vb_\w+/.exec(await page.content());

  async function opened(project) {
    const routes = [];
    for (const route of [...Object.keys(PAGES).map((path) => `GET ${path}`), ...Object.keys(ROUTES)]) {
      const [method, path] = route.split(" ");
      const row = ROUTES[route] ?? PAGES[path];
      const address = server.url + fill(path.replace(":project", project)) + (row.query ?? "");
      // A session that comes with it adds nothing.
      const headers = { authorization: `Bearer ${token}`, cookie: cookies.owner };
      const response = await fetch(address, {
        method,
        headers,
        redirect: "manual",
        body: row.body && JSON.stringify(row.body),
      });
      const isOpen = !CODES[response.status] || (await response.text()).includes("no such upload");
      if (isOpen && row !== "anyone") routes.push(route.replace("/api/v1/projects/:project/", ""));
    }
    return routes.sort();
  }
  expect(await opened("depot")).toEqual([
    "GET /api/v1/token",
    "GET uploads/:id",
    "GET uploads/:id/gate",
    "POST imports",
    "POST source/manifests",
    "POST source/texts",
    "POST uploads",
  ]);
  expect(await opened("other")).toEqual(["GET /api/v1/token"]);
});

test("a page has a strict content security policy, and a request from another site is refused", async ({
  page,
  request,
}) => {
  const { ids, owner } = await makeProject();
  const policy = (await request.get(await createLoginLink(owner))).headers()["content-security-policy"];
  expect(policy).toMatch(
    /^default-src 'self'; script-src 'self' 'nonce-[^;]+; style-src 'self';.*frame-ancestors 'none'/,
  );
  expect(policy).not.toContain("unsafe");

  await signIn(page);
  const headers = { origin: "https://elsewhere.test" };
  const vote = await page.request.put(`/api/v1/findings/${ids[0]}/vote`, {
    headers,
    data: { verdict: "bug" },
  });
  const upload = await page.request.post("/api/v1/projects/depot/imports", {
    headers,
    data: jsonLines(restIssues(4)),
  });
  expect([vote.status(), upload.status(), await db().vote.count(), await db().finding.count()]).toEqual([
    403, 403, 0, 3,
  ]);
});
