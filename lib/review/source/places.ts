// How a request points into the code.
import { z } from "zod";
import { type CodeFile, type Name, readCode } from "@/lib/code/read-code";
import { LIMITS } from "@/lib/finding/limits";
import type { NameRef } from "@/lib/finding/listing";
import type { CodeText } from "./finding-code";

export const filePath = z
  .string()
  .min(1)
  .max(LIMITS.pathLength)
  .refine((path) => !path.endsWith("/"), "It must name a file.");

export const position = z.coerce.number().int().min(1).max(999_999_999);

export const nameText = z.string().min(1).max(1_000);

export const nameRef = z.object({
  path: filePath,
  line: position,
  name: nameText,
  nth: z.int().nonnegative(),
});

/** A loop's lines may have moved, so the nearest line that has the name is taken. */
export function nameAt(code: CodeFile | null, { line, name, nth }: NameRef): Name | null {
  const alike = code?.names.filter(({ text }) => text === name) ?? [];
  const [nearest] = alike.toSorted((one, other) => Math.abs(one.line - line) - Math.abs(other.line - line));
  return alike.filter((candidate) => candidate.line === nearest?.line)[nth] ?? nearest ?? null;
}

export async function placeOf({ path, text }: CodeText, ref: NameRef) {
  const name = nameAt(await readCode(path, text), ref);
  return name && { path, line: name.line, column: name.start + 1 };
}
