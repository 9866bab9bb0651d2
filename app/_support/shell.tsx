import { cache, type ReactNode } from "react";
import { signInWithGithub } from "@/app/(site)/sign-in/actions";
import { ArchivedBanner } from "@/components/projects/archived-banner";
import { Frame } from "@/components/shell/frame";
import { describeNavigation } from "@/lib/projects/navigation";
import { currentCaller } from "./load";
import { followRename } from "./requested-project";

// The refusal pages are rendered along with every page, and each has a shell.
const currentNavigation = cache(async () => describeNavigation(await currentCaller()));

export async function Shell({ slug, children }: { slug?: string; children: ReactNode }) {
  const { wordings, ...navigation } = await currentNavigation();
  const project = navigation.projects.find((readable) => readable.slug === slug);
  if (slug !== undefined && !project) await followRename(await currentCaller());
  return (
    <Frame navigation={navigation} slug={slug} wording={wordings.get(slug ?? "")} signIn={signInWithGithub}>
      {project?.isArchived && (
        <ArchivedBanner slug={project.slug} mayUnarchive={project.role === "maintainer"} />
      )}
      {children}
    </Frame>
  );
}
