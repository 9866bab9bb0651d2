import { expect, test, vi } from "vitest";
import { db } from "@/lib/db/engine/client";
import { ensureLocalReviewer, ensureLocalUser } from "@/lib/db/people/reviewers";
import { auth } from "./auth";
import { identifySession } from "./sessions";

const DAY_MS = 24 * 3600_000;

async function signIn() {
  const body = { userId: await ensureLocalUser(await ensureLocalReviewer("voter")) };
  const { headers } = await auth().api.startLocalSession({ body, returnHeaders: true });
  return headers.getSetCookie()[0].split(";")[0];
}

const nameFor = async (cookie) => (await identifySession(new Headers({ cookie }))).reviewer?.name ?? null;
const expireIn = (days) =>
  db().session.updateMany({ data: { expiresAt: new Date(Date.now() + days * DAY_MS) } });

test("a fresh session needs its signature and its row", async () => {
  const cookie = await signIn();
  expect(await nameFor(`theme=dark; ${cookie}`)).toBe("voter");

  const unsigned = cookie.slice(0, cookie.lastIndexOf("."));
  for (const wrong of [unsigned, `${unsigned}.${"A".repeat(43)}%3D`, "theme=dark"])
    expect(await nameFor(wrong)).toBeNull();
  await db().session.deleteMany();
  expect(await nameFor(cookie)).toBeNull();
});

test("an older session is extended only along with its cookie, and an expired one is refused", async () => {
  const cookie = await signIn();
  const daysLeft = async () =>
    Math.round(((await db().session.findFirstOrThrow()).expiresAt.getTime() - Date.now()) / DAY_MS);
  await expireIn(2);
  expect([await nameFor(cookie), await daysLeft()]).toEqual(["voter", 2]);

  const setCookies = vi.fn();
  await identifySession(new Headers({ cookie }), setCookies);
  await identifySession(new Headers({ cookie }), setCookies);
  expect(setCookies.mock.calls).toEqual([
    [[expect.stringContaining(`${cookie}; Max-Age=${30 * 24 * 3600}`)]],
  ]);
  expect(await daysLeft()).toBe(30);

  await expireIn(-1);
  expect(await nameFor(cookie)).toBeNull();
});
