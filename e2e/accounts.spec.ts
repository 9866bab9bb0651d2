import { createApiToken } from "@/lib/accounts/api-tokens";
import { db } from "@/lib/db/engine/client";
import { changeMember } from "@/lib/projects/members";
import { castVote } from "@/lib/review/cast-vote";
import { getFinding } from "@/lib/review/list-findings";
import { restIssue, restIssues } from "@/test/issues";
import { makeProject, memberOf } from "@/test/site";
import { expect, expectAccessible, signIn, test } from "./support/fixtures";
import { downloaded, expectToFitAPhone, region } from "./support/pages";

test("an invitation makes a local account, once, and a maintainer changes its role", async ({
  page,
  context,
}) => {
  await makeProject();
  await signIn(page);
  await page.goto("/p/depot/settings");
  await page.getByRole("button", { name: "Make an invitation link" }).click();
  const link = await page.getByLabel("Shown only once").inputValue();
  await expect(page.getByRole("list", { name: "Unused invitations" })).toContainText("made by owner");
  await page.goto(link);
  await expect(page.getByText("this invitation stays unused")).toBeVisible();
  await expectAccessible(page);

  await context.clearCookies();
  await page.goto(link);
  await expectAccessible(page);
  await page.getByLabel("Your name").fill("Owner");
  await page.getByRole("button", { name: "Join", exact: true }).click();
  await expect(page.getByText("The name “Owner” is taken.")).toBeVisible();
  await page.getByLabel("Your name").fill("newcomer");
  await page.getByRole("button", { name: "Join", exact: true }).click();
  await page.waitForURL("/p/depot/review");
  await page.goto(link);
  await expect(page.getByRole("heading", { name: /already used/ })).toBeVisible();
  await page.goto("/p/depot/settings");
  await expect(page.getByRole("heading", { name: "Your role does not open this page" })).toBeVisible();
  await expectAccessible(page);

  await signIn(page);
  await page.goto("/p/depot/settings");
  const member = page.getByRole("listitem").filter({ has: page.getByLabel("Role of newcomer") });
  await member.getByRole("combobox").selectOption("Maintainer");
  await member.getByRole("button", { name: "Save" }).click();
  await expect(member).toContainText("Saved.");
  await signIn(page, "newcomer");
  await page.goto("/p/depot/settings");
  await expect(page.getByRole("heading", { name: "Settings" })).toBeVisible();
  await expectToFitAPhone(page);

  await page.getByRole("link", { name: "Log of changes" }).click();
  await expect(page.getByRole("list", { name: "Changes" }).getByRole("listitem")).toContainText([
    "Role for newcomer (local): reviewer → maintainer",
    "Role for newcomer (local): none → reviewer",
    "Invitation as reviewer made",
  ]);
  await expectAccessible(page);
  await expectToFitAPhone(page);
});

test("a maintainer accepts held findings, rewords a verdict, and makes the project public", async ({
  page,
  request,
}) => {
  const strangers = restIssue(4, { user: { login: "passer-by" } });
  await makeProject({
    issues: [...restIssues(3), strangers, restIssue(5, { body: "Found a possible issue in a new way" })],
  });
  await signIn(page);
  await page.goto("/p/depot/settings");
  await expect(region(page, "Unknown templates")).toContainText("#5");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Trust passer-by" }).click();
  await expect(region(page, "Held findings")).toBeHidden();

  const wording = region(page, "Wording of the verdicts");
  await wording.getByLabel("What the first means").fill("It can lose a crate.");
  await wording.getByRole("button", { name: "Save" }).click();
  await expect(wording).toContainText("Saved.");

  const visibility = region(page, "Description and visibility");
  await visibility.getByRole("combobox").selectOption("public");
  await visibility.getByRole("button", { name: "Save" }).click();
  await expect(visibility).toContainText("Tick the box");
  expect((await request.get("/p/depot")).status()).toBe(404);
  await visibility.getByRole("checkbox").check();
  await visibility.getByRole("button", { name: "Save" }).click();
  await expect(visibility).toContainText("Saved.");
  expect(await (await request.get("/api/v1/projects/depot/findings")).json()).toMatchObject({ total: 4 });
  await page.getByRole("link", { name: "Review", exact: true }).click();
  await expect(page.getByRole("button", { name: "Bug It can lose a crate." })).toBeVisible();
});

test("a reviewer makes and revokes a token, takes their data, and deletes their account", async ({
  page,
  request,
}) => {
  const { ids, member, owner } = await makeProject();
  await castVote(await member("leaver"), ids[0], { verdict: "bug", reason: "My own words." });
  await castVote(owner, ids[0], { verdict: "bug" });
  await signIn(page, "leaver");
  await page.goto("/account");
  await expect(page.getByLabel("Role").getByRole("option")).toHaveText(["Reviewer"]);
  await page.getByLabel("Name", { exact: true }).fill("Old script");
  await page.getByRole("button", { name: "Make a token" }).click();
  const tokens = page.getByRole("list", { name: "Your tokens" }).getByRole("listitem");
  await expect(tokens).toContainText(["Old script"]);
  await page.getByLabel("Name", { exact: true }).fill("New script");
  await page.getByRole("button", { name: "Make a token" }).click();
  await expect(tokens).toContainText(["Old script", "New script"]);
  await tokens.first().getByRole("button", { name: "Revoke" }).click();
  await expect(tokens).toHaveCount(1);
  const headers = { authorization: `Bearer ${await page.getByLabel("Shown only once").inputValue()}` };
  const statusOf = async (path) => (await request.get(path, { headers })).status();
  expect([await statusOf("/api/v1/projects/depot/next"), await statusOf("/api/ui/account")]).toEqual([
    200, 403,
  ]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Revoke" }).click();
  await expect.poll(() => statusOf("/api/v1/projects/depot/next")).toBe(401);
  await expect(page.getByLabel("Shown only once")).toBeHidden();

  expect(JSON.parse(await downloaded(page, "Download my data"))).toMatchObject({
    name: "leaver",
    votes: [{ verdict: "bug", reason: "My own words." }],
  });
  await page.getByLabel("Type “leaver” to confirm").fill("leaver");
  await page.getByRole("button", { name: "Delete my account" }).click();
  await expect(page.getByRole("link", { name: "Sign in", exact: true })).toBeVisible();
  const [vote] = (await getFinding(owner, ids[0])).votes;
  expect(vote).toMatchObject({ reviewer: expect.stringMatching(/^deleted-/), verdict: "bug", reason: null });
});

test("a member's role and exclusion are saved apart, and a maintainer is warned before stepping down", async ({
  page,
}) => {
  const { owner, member } = await makeProject();
  await member("lead", "maintainer");
  const reviewerId = (await member("voter")).reviewer.id;
  await signIn(page, "lead");
  await page.goto("/p/depot/settings");
  const rowOf = (name) => page.getByRole("listitem").filter({ has: page.getByLabel(`Role of ${name}`) });

  await changeMember(owner, "depot", { reviewerId, isExcluded: "true" });
  await page.getByLabel("Role of voter").selectOption("Expert");
  await rowOf("voter").getByRole("button", { name: "Save" }).click();
  await expect(rowOf("voter")).toContainText("Excluded");
  await changeMember(owner, "depot", { reviewerId, role: "reviewer" });
  await rowOf("voter").getByRole("button", { name: "Include" }).click();
  await expect(rowOf("voter")).not.toContainText("Excluded");
  await expect(page.getByLabel("Role of voter")).toHaveValue("reviewer");

  await page.getByRole("button", { name: "Make an invitation link" }).click();
  await expect(page.getByLabel("Shown only once")).toBeVisible();
  await page.getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByLabel("Shown only once")).toBeHidden();

  const confirmation = page.getByLabel("I give up maintaining this project");
  await expect(confirmation).toBeHidden();
  await page.getByLabel("Role of lead").selectOption("Expert");
  await rowOf("lead").getByRole("button", { name: "Save" }).click();
  await expect(rowOf("lead")).toContainText("Tick the box");
  await expectAccessible(page);
  await expectToFitAPhone(page);
  await confirmation.check();
  await rowOf("lead").getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("heading", { name: "Your role does not open this page" })).toBeVisible();
  expect(await db().participant.count({ where: { role: "maintainer" } })).toBe(0);
});

test("long names fit a phone, and a token's roles follow its project", async ({ page }) => {
  const [name, slug] = ["W".repeat(39), "w".repeat(100)];
  const { owner, member } = await makeProject({ slug });
  await makeProject();
  await member(name, "maintainer");
  await memberOf("depot", name, "expert");
  await createApiToken(owner, { name, slug, role: "reviewer", label: "W".repeat(60) });
  await signIn(page, name);
  await page.goto("/account");
  await expectToFitAPhone(page);
  const roles = page.getByLabel("Role").getByRole("option");
  await expect(roles).toHaveText(["Reviewer", "Expert"]);
  await page.getByLabel("Project").selectOption(slug);
  await expect(roles).toHaveText(["Reviewer", "Expert", "Maintainer", "CI job"]);

  await signIn(page);
  await page.goto("/account");
  await page.getByRole("button", { name: "Make a sign-in link" }).click();
  const link = await page.getByLabel("Shown only once").inputValue();
  await expectToFitAPhone(page);
  await page.goto(link);
  await expectToFitAPhone(page);
});

test("the chosen theme is kept", async ({ page }) => {
  await page.goto("/");
  await expect(async () => {
    await page.getByRole("button", { name: "Switch between light and dark" }).click();
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark", { timeout: 1000 });
  }).toPass();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(14, 17, 22)");
});
