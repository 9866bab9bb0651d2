import { AppError } from "@/lib/errors";

/** The key of each of a project's tags, in order. The review screen uses these for nothing else. */
export const TAG_KEYS = [..."4567890afhil"];

export const LONGEST_TAG = 40;

/** People type a tag in any case, and with any spacing. */
export const plainTag = (tag: string): string => tag.normalize().replace(/\s+/g, " ").trim().toLowerCase();

/** The given tags as the project spells them, once each and in its order. */
export function chooseTags(defined: string[], given: string[]): string[] {
  const unknown = given.find((tag) => !defined.some((name) => plainTag(name) === plainTag(tag)));
  if (unknown !== undefined) {
    const choice = defined.length > 0 ? `Its tags are: ${defined.join(", ")}.` : "It has none.";
    throw new AppError("invalid_input", `The project has no tag “${unknown}”. ${choice}`);
  }
  return defined.filter((name) => given.some((tag) => plainTag(name) === plainTag(tag)));
}
