// A model is an account for a program. It has only the reviewer's role, and never sees results.
import type { Reviewer } from "@/lib/db/people/reviewers";
import { AppError } from "@/lib/errors";
import type { Role } from "@/lib/finding/role";

export function requireRoleFits({ name, isModel }: Reviewer, role: Role | null): void {
  if (isModel && role !== null && role !== "reviewer")
    throw new AppError("invalid_input", `“${name}” is a model, and can only have the role of reviewer.`);
}
