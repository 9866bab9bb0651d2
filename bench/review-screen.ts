// Measures the review screen in Chromium. It casts votes, so point it at a site made for the purpose.
import { chromium, type Page } from "@playwright/test";
import { findChromium } from "@/scripts/browser.js";

const KEYS = 30;
/** Far quicker than anyone reads a loop. */
const READING_MS = 400;

/** `token` is a reviewer's API token, in a project with over 30 findings waiting. */
export async function measureReviewScreen({
  url,
  slug,
  token,
}: {
  url: string;
  slug: string;
  token: string;
}) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({ extraHTTPHeaders: { authorization: `Bearer ${token}` } });
    await page.goto(`${url}/p/${slug}/review`, { waitUntil: "networkidle" });
    const scriptKilobytes = await weighScripts(page);
    const times: number[] = [];
    while (times.length < KEYS) {
      await page.waitForTimeout(READING_MS);
      times.push(await timeOneKey(page));
    }
    times.sort((a, b) => a - b);
    return {
      scriptKilobytes,
      medianMs: times[KEYS / 2] ?? 0,
      slowestMs: times.at(-1) ?? 0,
    };
  } finally {
    await browser.close();
  }
}

/** The JavaScript that a page has loaded, in kilobytes as sent. */
export async function weighScripts(page: Page): Promise<number> {
  const bytes = await page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(({ name }) => name.endsWith(".js"))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
  return bytes / 1000;
}

// As text, because the TypeScript loader would put its own helpers into a function.
const WATCH_NEXT_KEY = `void (window.keyTime = new Promise((resolve) => {
  const shown = () => document.querySelector("h1 a")?.href;
  const before = shown();
  addEventListener("keydown", ({ timeStamp }) => {
    const check = () => shown() && shown() !== before
      ? setTimeout(() => resolve(performance.now() - timeStamp))
      : requestAnimationFrame(check);
    requestAnimationFrame(check);
  }, { once: true, capture: true });
}))`;

/** From the key until the frame with the next finding has been drawn. */
async function timeOneKey(page: Page): Promise<number> {
  await page.evaluate(WATCH_NEXT_KEY);
  await page.keyboard.press("2");
  return page.evaluate<number>("window.keyTime");
}
