import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { Caller } from "@/lib/auth/sessions";
import { AppError } from "@/lib/errors";
import { REQUESTED_HEADER } from "@/lib/page-headers";
import { describeProject } from "@/lib/projects/list-projects";

/** The project's name in the page's address, and all that follows it. */
export async function requestedProject(): Promise<{ slug: string; rest: string }> {
  const address = (await headers()).get(REQUESTED_HEADER) ?? "";
  const [, slug = "", rest = ""] = /^\/p\/([^/?]+)(.*)/.exec(address) ?? [];
  // Next adds this to the requests that it makes for a link.
  return { slug, rest: rest.replace(/[?&]_rsc(?:=[^&]*)?$/, "") };
}

/** Leads from a former name to the same page under the present one, if the caller may read the project. */
export async function followRename(caller: Caller): Promise<void> {
  const { slug, rest } = await requestedProject();
  const project = await describeProject(caller, slug).catch((error) => {
    if (!(error instanceof AppError)) throw error;
  });
  // Not for good, since the project may take the name back.
  if (project && project.slug !== slug) redirect(`/p/${project.slug}${rest}`);
}
