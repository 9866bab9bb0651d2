"use client";

// Next sends these along with every page, in case they are needed. As client components, they are sent by name.
import { Lock, LogIn, SearchX } from "lucide-react";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { SignInLink } from "@/components/ui/sign-in-link";

const toProjects = (
  <Link href="/" className="button">
    See the projects
  </Link>
);

export const NoSuchPage = () => (
  <EmptyState icon={SearchX} title="There is no such page" isPage>
    <p>
      If it belongs to a private project, <SignInLink className="link">sign in</SignInLink> as one of its
      members.
    </p>
    {toProjects}
  </EmptyState>
);

export const RoleRefused = () => (
  <EmptyState icon={Lock} title="Your role does not open this page" isPage>
    <p>It is for the project's maintainers or the site's owner.</p>
    {toProjects}
  </EmptyState>
);

export const SignInNeeded = () => (
  <EmptyState icon={LogIn} title="Sign in to see this page" isPage>
    <SignInLink className="button button-primary">Sign in and come back</SignInLink>
  </EmptyState>
);
