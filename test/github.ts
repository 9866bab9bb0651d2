// Importing this gives each test of a file a fresh fake GitHub, and a clock that moves only when told to.
import { afterEach, beforeEach, vi } from "vitest";
import { type FakeGithub, startFakeGithub } from "@/e2e/fake-github/server";
import { auth } from "@/lib/auth/auth";
import { beginGithubSignIn, finishGithubSignIn, identify } from "@/lib/auth/sessions";
import { connection, setConnection } from "@/lib/db/engine/connection";
import * as pause from "@/lib/github/pause";

export let github: FakeGithub;

export const MINUTES = 60;
export const HOURS = 3600;
export const pass = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);

/** Drops what the process holds for its database connection, such as better-auth and its settings. */
export const forgetProcessState = () => setConnection({ ...connection() });

beforeEach(async () => {
  // Ahead of the database's clock, which keeps running.
  vi.useFakeTimers({ toFake: ["Date"], now: Math.ceil(Date.now() / 1000 + HOURS) * 1000 });
  vi.spyOn(pause, "pauseUntil").mockImplementation(async (time) => {
    vi.setSystemTime(Math.max(time, Date.now()));
  });
  github = await startFakeGithub();
  for (const [name, value] of Object.entries(github.env)) vi.stubEnv(name, value);
  forgetProcessState();
});

afterEach(async () => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  await github.stop();
});

const cookiesIn = (headers) =>
  headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; ");

/** Does what a browser does, up to the site's answer to the callback. An unknown login cancels. */
export async function visitSignIn(login) {
  // Outside Next.js nothing takes the cookie that ties the callback to this browser, so it is caught here.
  const { api } = auth();
  const { signInSocial } = api;
  let cookie = "";
  const catcher = vi.spyOn(api, "signInSocial").mockImplementation(async (request) => {
    const { headers, response } = await signInSocial({ ...request, returnHeaders: true });
    cookie = cookiesIn(headers);
    return response;
  });
  const authorizeUrl = await beginGithubSignIn("/", new Headers());
  catcher.mockRestore();

  const choice = await fetch(authorizeUrl, { method: "POST", body: `login=${login}`, redirect: "manual" });
  const response = await finishGithubSignIn(
    new Request(choice.headers.get("location"), { headers: { cookie } }),
  );
  return { authorizeUrl, response, cookie: cookiesIn(response.headers) };
}

/** Signs a GitHub user in, making the account if it is new, and returns them as a caller. */
export async function signIn(login) {
  github.user(login);
  const { cookie } = await visitSignIn(login);
  return { ...(await identify(new Headers({ cookie }))), cookie };
}

/** Runs `action` once GitHub has carried out the next such request, before its answer arrives. */
export const whileAnswering = (operation, action) =>
  github.fail(
    async (proper) => {
      const answer = await proper();
      await action();
      return answer;
    },
    { on: operation },
  );

/** Runs `action` once the next such request is sent, before GitHub looks at it. */
export const beforeArrival = (operation, action) =>
  github.fail(
    async (proper) => {
      await action();
      return proper();
    },
    { on: operation },
  );
