"use client";

// Next sends these along with every page, in case they are needed. As client components, they are sent by name.
import { Lock, LogIn, SearchX } from "lucide-react";
import { usePathname, useRouter } from "next/navigation";
import { useEffect, useState, useTransition } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { LoadingBar } from "@/components/ui/loading-bar";
import { SignInLink } from "@/components/ui/sign-in-link";
import { useIsHydrated } from "@/components/ui/use-is-hydrated";

const toProjects = (
  <Link href="/" className="button">
    See the projects
  </Link>
);

/**
 * A refusal that is reached by a link was made, with its header, for an earlier page, and the session may have ended
 * since. This has both made again, and is true until they have arrived.
 */
function useIsOutdated(): boolean {
  const router = useRouter();
  const [isUnchecked, setIsUnchecked] = useState(useIsHydrated());
  const [isChecking, startChecking] = useTransition();
  useEffect(() => {
    if (!isUnchecked) return;
    setIsUnchecked(false);
    startChecking(() => router.refresh());
  }, [isUnchecked, router]);
  return isUnchecked || isChecking;
}

/** Someone who is signed out is told the same of a private project as of one that does not exist. */
export function NoSuchPage({ isSignedIn }: { isSignedIn: boolean }) {
  const isInProject = usePathname().startsWith("/p/");
  if (useIsOutdated()) return <LoadingBar />;
  if (isInProject && !isSignedIn)
    return (
      <AskToSignIn why="You are not signed in, or your session has ended. This page is private, or does not exist." />
    );
  return (
    <EmptyState icon={SearchX} title="There is no such page" isPage>
      {isInProject && (
        <p>
          If it belongs to a private project, <SignInLink className="link">sign in</SignInLink> as one of its
          members.
        </p>
      )}
      {toProjects}
    </EmptyState>
  );
}

export const RoleRefused = () => (
  <EmptyState icon={Lock} title="Your role does not open this page" isPage>
    <p>It is for the project's maintainers or the site's owner.</p>
    {toProjects}
  </EmptyState>
);

export const SignInNeeded = () =>
  useIsOutdated() ? <LoadingBar /> : <AskToSignIn why="You are not signed in, or your session has ended." />;

const AskToSignIn = ({ why }: { why: string }) => (
  <EmptyState icon={LogIn} title="Sign in to see this page" isPage>
    <p>{why}</p>
    <SignInLink className="button button-primary">Sign in and come back</SignInLink>
  </EmptyState>
);
