// Reads a project's stored wording. It is apart from wording.ts, which every page loads, to keep zod out of the browser.
import { z } from "zod";
import { VERDICTS, type Verdict } from "./verdict";
import { USUAL_WORDING, type Wording } from "./wording";

const texts = z.partialRecord(z.enum(VERDICTS), z.string()).catch({});

export const ownTexts = (stored: unknown) => texts.parse(stored);

/** A text that is empty or left out falls back to the usual. */
export function wordingOf(project: { verdictNames: unknown; verdictMeanings: unknown }): Wording {
  if (!project.verdictNames && !project.verdictMeanings) return USUAL_WORDING;
  const [names, meanings] = [ownTexts(project.verdictNames), ownTexts(project.verdictMeanings)];
  const wordsFor = (verdict: Verdict) => ({
    name: names[verdict] || USUAL_WORDING[verdict].name,
    meaning: meanings[verdict] || USUAL_WORDING[verdict].meaning,
  });
  return { bug: wordsFor("bug"), mitigated: wordsFor("mitigated"), desirable: wordsFor("desirable") };
}
