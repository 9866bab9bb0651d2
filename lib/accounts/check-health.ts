import { diskFullError } from "@/lib/db/engine/disk-full";
import { pingDatabase } from "@/lib/db/engine/sql";
import { AppError } from "@/lib/errors";
import { log } from "@/lib/log";

const noAnswer = (cause: unknown) =>
  diskFullError(cause) ??
  new AppError("unavailable", "The database does not answer. Try again shortly.", { cause });

export async function checkHealth(): Promise<{ status: "ok" }> {
  await pingDatabase().catch((cause) => Promise.reject(noAnswer(cause)));
  return { status: "ok" };
}

/** What to tell someone whose request failed. What nobody expected also goes to the log. */
export async function explainFailure(error: unknown, request?: string): Promise<AppError> {
  if (error instanceof AppError) return error;
  log.error({ err: error, request }, "A request failed.");
  const unexplained = () => new AppError("internal", "The server failed. Its log has the cause.");
  return diskFullError(error) ?? pingDatabase().then(unexplained, noAnswer);
}
