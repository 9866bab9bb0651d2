import { db } from "@/lib/db/engine/client";
import { archiveProject } from "@/lib/projects/archive-project";
import { changeRules, changeVisibility } from "@/lib/projects/change-project";
import { renameProject } from "@/lib/projects/rename-project";
import { makeProject } from "@/test/site";
import { PAGES, ROUTES } from "./support/access-table";
import { expect, expectAccessible, signIn, test } from "./support/fixtures";
import { expectToFitAPhone, region } from "./support/pages";

const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

test("the owner renames, archives, unarchives and deletes a project", async ({ page }) => {
  const { ids } = await makeProject();
  await signIn(page);
  await page.goto("/p/depot/settings");
  await page.getByLabel("The project's name").fill("yard");
  await press(page, "Rename");
  await expect(page).toHaveURL("/p/yard/settings");
  await expect(page.getByText("Old names: depot")).toBeVisible();

  await press(page, "Archive the project");
  await expect(page).toHaveURL("/p/yard");
  await page.goto(`/p/yard/findings/${ids[0]}`);
  await expect(page.getByText("This project is archived.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Mitigated" })).toBeHidden();
  await page.goto("/");
  await region(page, "Archived").getByRole("link", { name: "yard" }).click();
  await page.getByRole("link", { name: "Unarchive it in the settings" }).click();
  await expect(page.getByRole("textbox", { name: "Description" })).toBeDisabled();
  await expectAccessible(page);
  await press(page, "Unarchive the project");
  await expect(page.getByText("This project is archived.")).toBeHidden();

  await page.getByRole("link", { name: "Delete the project" }).click();
  await expect(region(page, "What goes")).toContainText("3 findings, with 0 votes");
  await page.getByLabel("to confirm").fill("depot");
  await press(page, "Delete it for good");
  await expect(page.getByText("Nothing was deleted.")).toBeVisible();
  await expectAccessible(page);
  await expectToFitAPhone(page);
  await page.getByLabel("to confirm").fill("yard");
  await press(page, "Delete it for good");
  await expect(page.getByRole("heading", { name: "Bring in your first findings" })).toBeVisible();
  await expect(page.getByText("The project was deleted.")).toBeVisible();
});

test("an old name redirects a member, and is a missing project to anyone else", async ({ page, request }) => {
  const { ids, owner, member } = await makeProject();
  await member("voter");
  await signIn(page, "voter");
  await page.goto("/p/depot");
  await renameProject(owner, "depot", { name: "yard" });
  // The page was open before that.
  await page.getByRole("list", { name: "Findings" }).getByRole("link").first().click();
  await expect(page).toHaveURL(`/p/yard/findings/${ids[0]}`);

  for (const rest of ["?q=a%26b&kind=x&kind=y", "/leaderboard", "/settings", `/findings/${ids[1]}`]) {
    const moved = await page.request.get(`/p/depot${rest}`, { maxRedirects: 0 });
    expect([moved.status(), moved.headers().location]).toEqual([307, `/p/yard${rest}`]);
    const hidden = await request.get(`/p/depot${rest}`, { maxRedirects: 0 });
    expect([hidden.status(), (await hidden.text()).includes("yard")]).toEqual([404, false]);
  }
});

// A use case that only reads has to say so, or an archived project refuses it. One that writes need say nothing.
test("an archived project opens every page and route that reads, and no other", async ({ page }) => {
  const { ids, owner } = await makeProject();
  await archiveProject(owner, "depot");
  await signIn(page);
  const refused = [];
  const rows = [...Object.keys(PAGES).map((path) => [`GET ${path}`, {}]), ...Object.entries(ROUTES)];
  for (const [route, { query = "" }] of rows) {
    const [method, path] = route.split(" ");
    if (method !== "GET" || !/:project|findings\/:id/.test(path)) continue;
    const address = path.replace(":project", "depot").replace("findings/:id", `findings/${ids[0]}`) + query;
    const response = await page.request.get(address, { maxRedirects: 0 });
    if (response.status() === 307 || (await response.text()).includes('"code":"archived"'))
      refused.push(path);
  }
  expect(refused.sort()).toEqual([
    "/api/ui/projects/:project/next",
    "/api/v1/projects/:project/next",
    "/api/v1/projects/:project/rules/preview",
    "/p/:project/file-issues",
    "/p/:project/review",
    "/p/:project/rules/new",
    "/p/:project/runs/remove",
    "/p/:project/settings/writes",
  ]);
});

test("a save changes only what was edited, and the page then shows what is stored", async ({ page }) => {
  const { owner } = await makeProject();
  await signIn(page);
  await page.goto("/p/depot/settings");
  await changeVisibility(owner, "depot", { visibility: "public", confirmPublic: "true" });
  await changeRules(owner, "depot", { includesTests: "true", agreeingVotes: "3" });

  const [about, rules] = [region(page, "Description and visibility"), region(page, "Consensus and scope")];
  await rules.getByLabel("Confidence threshold").fill("0.8");
  await about.getByRole("textbox").fill(" Crates ");
  await press(about, "Save");
  await expect(about.getByText("Saved.")).toBeVisible();
  await expect(about.getByRole("combobox")).toHaveValue("public");
  await expect(about.getByRole("textbox")).toHaveValue("Crates");
  await expect(rules.getByLabel("Agreeing votes")).toHaveValue("3");
  await about.getByRole("textbox").fill("More");
  await expect(about.getByText("Saved.")).toBeHidden();

  await rules.getByLabel("test code").uncheck();
  await rules.getByLabel("Confidence threshold").press("Enter");
  await expect(rules.getByText("Saved.")).toBeVisible();
  await expect(rules.getByLabel("Confidence threshold")).toHaveValue("0.8");
  await expect(about.getByRole("textbox")).toHaveValue("More");
  expect(await db().project.findFirst()).toMatchObject({
    isPublic: true,
    description: "Crates",
    threshold: 0.8,
    agreeingVotes: 3,
    includesTests: false,
  });
});

test("a form keeps its input through a network cut, a mistake and a lost session", async ({
  page,
  context,
}) => {
  await makeProject({ isPublic: true });
  await signIn(page);
  await page.goto("/p/depot/settings");
  const form = region(page, "Private source");
  await form.getByRole("textbox").fill("no slash");
  await expect(form.getByRole("button")).toBeEnabled();
  const saveAndRead = async (text) => {
    await press(form, "Save");
    await expect(form.getByRole("alert")).toHaveText(text);
    await expect(form.getByRole("textbox")).toHaveValue("no slash");
  };
  await context.setOffline(true);
  await saveAndRead(/^The server could not be reached/);
  await context.setOffline(false);
  await saveAndRead("Private repositories: Write each repository as OWNER/REPO.");
  await context.clearCookies();
  await saveAndRead(/Sign in, in a new tab/);

  // As a link to a download leads there.
  await page.goto("/api/v1/projects/depot/votes");
  await expect(page.getByRole("heading", { name: "That did not work" })).toBeVisible();
});
