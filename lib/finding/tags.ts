import { AppError } from "@/lib/errors";

/** The key of each of a project's tags, in order. The review screen uses these for nothing else. */
export const TAG_KEYS = [..."4567890afhil"];

export const LONGEST_TAG = 40;

/** People type a tag in any case, and with any spacing. */
export const plainTag = (tag: string): string => tag.normalize().replace(/\s+/g, " ").trim().toLowerCase();

const isAmong = (tags: string[], tag: string) => tags.some((other) => plainTag(other) === plainTag(tag));

/** Those of the project's tags that are given, once each and in its order. */
export const chooseTags = (defined: string[], given: string[]): string[] =>
  defined.filter((name) => isAmong(given, name));

export function requireKnownTags(defined: string[], given: string[]): void {
  const unknown = given.find((tag) => !isAmong(defined, tag));
  if (unknown === undefined) return;
  const choice = defined.length > 0 ? `Its tags are: ${defined.join(", ")}.` : "It has none.";
  throw new AppError("invalid_input", `The project has no tag “${unknown}”. ${choice}`);
}
