import type { z } from "zod";
import { AppError } from "./errors";

const TYPES: Record<string, string> = { string: "text", number: "a number", int: "a whole number" };
const UNITS: Record<string, string> = { string: "character", array: "item" };

const inPlainWords: z.core.$ZodErrorMap = (issue) => {
  switch (issue.code) {
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}.`;
    case "invalid_type":
      if (issue.input === undefined) return "is missing.";
      return TYPES[issue.expected] && `must be ${TYPES[issue.expected]}.`;
    case "invalid_format":
      return "is not in the right form.";
    case "too_small":
      return describeLimit(issue.inclusive ? "at least" : "more than", issue.minimum, issue.origin);
    case "too_big":
      return describeLimit(issue.inclusive ? "at most" : "less than", issue.maximum, issue.origin);
  }
};

function describeLimit(relation: string, limit: number | bigint, origin: string): string {
  const unit = UNITS[origin];
  return unit
    ? `must have ${relation} ${limit} ${unit}${limit === 1 ? "" : "s"}.`
    : `must be ${relation} ${limit}.`;
}

/** Checks outside input, and names the first field that is wrong. A form puts the field's label in its place. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { error: inPlainWords });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = issue?.path.length ? `${issue.path.join(".")}: ` : "";
  throw new AppError("invalid_input", `${field}${issue?.message}`);
}
