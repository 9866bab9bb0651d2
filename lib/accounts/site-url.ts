import { readFact, writeFact } from "@/lib/db/engine/site-facts";
import { DEFAULT_URL, settings } from "@/lib/settings";

/** Without VETBOARD_URL, a command's links point at wherever the site was last served. */
export const siteUrl = async (): Promise<string> =>
  settings().publicUrl ?? (await readFact("url")) ?? DEFAULT_URL;

export const rememberSiteUrl = (url: string): Promise<void> => writeFact("url", url);
