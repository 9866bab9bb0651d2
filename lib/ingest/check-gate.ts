import { type Caller, requireAccess } from "@/lib/accounts/access";
import { siteUrl } from "@/lib/accounts/site-url";
import { findStoppedByGate } from "@/lib/db/runs/gate";
import { AppError } from "@/lib/errors";
import { type GatePage, gateQuery } from "@/lib/finding/gate";
import { lineOf } from "@/lib/finding/place";
import { validate } from "@/lib/validate";
import { viewUpload } from "./uploads/view-upload";

const PAGE_SIZE = 1_000;

/** One page of the findings for which an import's runs fail the gate, by their present verdicts. */
export async function checkGate(
  caller: Caller,
  slug: string,
  runIds: number[],
  input: unknown,
): Promise<GatePage> {
  const { project } = await requireAccess(caller, slug, "maintainer", "to read");
  const query = validate(gateQuery, input);
  // A job whose analyzer wrote no run must not pass for it.
  if (runIds.length === 0)
    throw new AppError("conflict", "The gate needs a run, and the import had no SARIF run.");
  const rows = await findStoppedByGate(project.id, runIds, query, PAGE_SIZE);
  const pages = `${await siteUrl()}/p/${project.slug}/findings`;
  const items = rows.map(({ id, path, tool, kind, branch, ...lines }) => ({
    id,
    path,
    line: lineOf(lines),
    tool,
    rule: kind,
    url: `${pages}/${id}${branch === null ? "" : `?${new URLSearchParams({ branch })}`}`,
  }));
  return { items, nextCursor: items[PAGE_SIZE - 1]?.id ?? null };
}

export async function checkUploadGate(
  caller: Caller,
  slug: string,
  id: string,
  input: unknown,
): Promise<GatePage> {
  const { state, runs, error } = await viewUpload(caller, slug, id);
  if (state !== "done") throw new AppError("conflict", error?.message ?? "The import is still running.");
  return checkGate(caller, slug, runs, input);
}
