import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";

export const region = (page, name) => page.getByRole("region", { name, exact: true });

export async function downloaded(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name }).click(),
  ]);
  return text(await download.createReadStream());
}

export async function expectToFitAPhone(page) {
  await page.setViewportSize({ width: 360, height: 740 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.setViewportSize({ width: 1280, height: 720 });
}
