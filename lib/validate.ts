import type { z } from "zod";
import { AppError } from "./errors";

const inPlainWords: z.core.$ZodErrorMap = (issue) =>
  issue.code === "invalid_value" ? `must be one of ${issue.values.join(", ")}.` : undefined;

/** Checks outside input, and names the first field that is wrong. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { error: inPlainWords });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = issue?.path.length ? `${issue.path.join(".")}: ` : "";
  throw new AppError("invalid_input", `${field}${issue?.message}`);
}
