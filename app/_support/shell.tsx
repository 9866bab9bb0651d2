import { cache, type ReactNode } from "react";
import { signInWithGithub } from "@/app/(site)/sign-in/actions";
import { Frame } from "@/components/shell/frame";
import { describeNavigation } from "@/lib/projects/navigation";
import { currentCaller } from "./load";

// The refusal pages are rendered along with every page, and each has a shell.
const currentNavigation = cache(async () => describeNavigation(await currentCaller()));

export async function Shell({ slug, children }: { slug?: string; children: ReactNode }) {
  const { wordings, ...navigation } = await currentNavigation();
  return (
    <Frame navigation={navigation} slug={slug} wording={wordings.get(slug ?? "")} signIn={signInWithGithub}>
      {children}
    </Frame>
  );
}
