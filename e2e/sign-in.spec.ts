import { db } from "@/lib/db/engine/client";
import { createInvitation } from "@/lib/projects/invitations";
import { makeProject } from "@/test/site";
import { expect, expectAccessible, signIn, test } from "./support/fixtures";
import { expectToFitAPhone, region } from "./support/pages";

const [FIRST, SECOND] = ["a crate of pears", "a barrel of plums"];

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const expireSessions = () => db().session.updateMany({ data: { expiresAt: new Date(0) } });

async function typeNewPassword(page, password) {
  await page.getByLabel(/^(New password|Password \(optional\))/).fill(password);
  await page.getByLabel("Repeat it").fill(password);
}

async function signInWith(page, name, password) {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await press(page, "Sign in");
}

test("a member sets a password on joining, and after their session ends it brings them back to their page", async ({
  page,
}) => {
  const { owner } = await makeProject();
  await page.goto(await createInvitation(owner, "depot", { role: "maintainer" }));
  await page.getByLabel("Your name").fill("Ada");
  await typeNewPassword(page, FIRST);
  await press(page, "Join");
  await page.waitForURL("/p/depot/review");

  await test.step("a link on an open page", async () => {
    await expireSessions();
    await page.getByRole("link", { name: "Leaderboard" }).click();
    await expect(page.getByRole("heading", { name: "Sign in to see this page" })).toBeVisible();
    await expect(page.getByRole("link", { name: "Ada" })).toBeHidden();
  });

  await test.step("an address, of which a missing project's says the same", async () => {
    const answers = [];
    for (const path of ["/p/absent", "/p/depot?q=a+b%26c"]) {
      const status = (await page.goto(path)).status();
      await expect(page.getByRole("heading", { name: "Sign in to see this page" })).toBeVisible();
      answers.push([status, await page.title(), await page.locator("body").innerText()]);
    }
    expect(answers[1]).toEqual(answers[0]);
    await page.getByRole("link", { name: "Sign in and come back" }).click();
    await signInWith(page, "Ada", SECOND);
    await expect(region(page, "With a password")).toContainText("The name or the password is wrong.");
    await expectAccessible(page);
    await expectToFitAPhone(page);
    await signInWith(page, "ada", FIRST);
    await page.waitForURL("/p/depot?q=a+b%26c");
    await expect(page.getByRole("link", { name: "Ada" })).toBeVisible();
  });

  await test.step("a form", async () => {
    await page.goto("/p/depot/settings");
    await page.getByLabel("Invite as").selectOption("Expert");
    await expireSessions();
    await press(page, "Make an invitation link");
    await expect(region(page, "Members").getByRole("alert")).toContainText(/sign in/i);
    await expect(page.getByLabel("Invite as")).toHaveValue("expert");
  });
});

test("signing out offers a password, and a link from the owner replaces a forgotten one", async ({
  page,
}) => {
  await (await makeProject()).member("ada");
  await signIn(page, "ada");
  await page.goto("/account");
  await press(page, "Sign out");
  await expect(page.getByRole("heading", { name: "Set a password before you go?" })).toBeVisible();
  await expectAccessible(page);
  await typeNewPassword(page, FIRST);
  await press(page, "Set it and sign out");
  await expect(page.getByRole("link", { name: "Sign in", exact: true })).toBeVisible();

  await signIn(page);
  await page.goto("/account");
  const secret = page.getByLabel("Shown only once");
  await press(page, "Make a sign-in link");
  await expect(secret).toBeVisible();
  await expectAccessible(page);
  await press(page, "Revoke");
  await expect(secret).toBeHidden();
  await press(page, "Make a sign-in link");
  await page.goto(await secret.inputValue());
  await expectAccessible(page);

  await press(page, "Sign in and choose a password");
  await typeNewPassword(page, SECOND);
  await press(page, "Change the password");
  await expect(region(page, "Password")).toContainText("you are signed out everywhere else");
  await expect(page.getByLabel("Present password")).toBeVisible();
  await expect(page.getByLabel("Repeat it")).toBeEmpty();
  await expect(region(page, "Sign-in links")).toBeHidden();
  await expectAccessible(page);

  await press(page, "Sign out");
  await page.getByRole("link", { name: "Sign in", exact: true }).click();
  await signInWith(page, "ada", SECOND);
  await expect(page.getByRole("link", { name: "ada" })).toBeVisible();
});

test("none of better-auth's routes for passwords is served", async ({ request }) => {
  for (const route of ["sign-up/email", "sign-in/email", "change-password", "request-password-reset"]) {
    const data = { name: "ada", email: "ada@local.invalid", password: FIRST };
    expect([route, (await request.post(`/api/auth/${route}`, { data })).status()]).toEqual([route, 404]);
  }
});
