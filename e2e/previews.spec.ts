import { ownerCaller } from "@/lib/accounts/owner";
import { changeVisibility } from "@/lib/projects/change-project";
import { publishReport } from "@/lib/report/publish-report";
import { makeProject } from "@/test/site";
import { expect, test } from "./support/fixtures";

// As for the programs that make previews.
test.use({ javaScriptEnabled: false });

async function previewOf(page, path) {
  await page.goto(path);
  const tag = (name) => page.locator(`head meta[property="og:${name}"]`).getAttribute("content");
  return { title: await tag("title"), description: await tag("description"), image: await tag("image") };
}

test("a shared link to a public page shows a title, a description and a picture", async ({
  page,
  baseURL,
}) => {
  const { slug, owner } = await makeProject({ isPublic: true });
  const description = 'Loops in "depot" <b>& more';
  await changeVisibility(owner, slug, { description, visibility: "public" });
  const image = `${baseURL}/preview.png`;
  expect(await previewOf(page, "/p/depot")).toEqual({
    title: "Findings in depot · Vetboard",
    description,
    image,
  });
  expect(await previewOf(page, "/p/depot/leaderboard")).toEqual({
    title: "Leaderboard of depot · Vetboard",
    description: expect.stringContaining("findings in depot"),
    image,
  });
  expect(await previewOf(page, `/published/${await publishReport(await ownerCaller(), slug, {})}`)).toEqual({
    title: "Report on depot · Vetboard",
    description: expect.stringMatching(
      /^Of 3 findings, reviewers have confirmed 0 bugs so far\. Published on/,
    ),
    image,
  });
});

test("a link to a private project previews nothing of it", async ({ request }) => {
  const { slug, owner } = await makeProject();
  await changeVisibility(owner, slug, { description: "A secret plan", visibility: "private" });
  const response = await request.get("/p/depot");
  expect(response.status()).toBe(404);
  expect(await response.text()).not.toMatch(/A secret plan|Findings in depot/);
});

test("every icon and public file is served", async ({ page, request }) => {
  await page.goto("/");
  const hrefOf = (rel) => page.locator(`link[rel="${rel}"]`).getAttribute("href");
  const { icons } = await (await request.get(await hrefOf("manifest"))).json();
  const linked = [await hrefOf("icon"), await hrefOf("apple-touch-icon"), ...icons.map(({ src }) => src)];
  for (const path of [...linked, "/favicon.ico", "/preview.png"])
    expect([path, (await request.get(path)).headers()["content-type"]]).toEqual([
      path,
      expect.stringMatching(/^image/),
    ]);
  expect(await (await request.get("/robots.txt")).text()).toContain("Disallow: /login/");
});
