import type { Command } from "commander";
import type { Caller } from "@/lib/accounts/access";
import { readableProjects } from "@/lib/accounts/readable-projects";
import { AppError } from "@/lib/errors";

/** The project that `--project` names, or else the only one. The sample does not count beside a real one. */
export async function chooseProject(owner: Caller, command: Command): Promise<string> {
  const { project: named } = command.opts<{ project?: string }>();
  return named ?? chooseAmong(await readableProjects(owner), command);
}

export function chooseAmong(all: { slug: string; isSample: boolean }[], command: Command): string {
  const real = all.filter((project) => !project.isSample);
  const [only, another] = real.length > 0 ? real : all;
  if (!only) throw new AppError("not_found", "There is no project yet. “vetboard import” makes one.");
  if (another)
    command.error(`error: choose a project with --project: ${all.map(({ slug }) => slug).join(", ")}`);
  return only.slug;
}
