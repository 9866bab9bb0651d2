import { UserRound } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { SignInLink } from "@/components/ui/sign-in-link";
import type { Navigation } from "@/lib/projects/navigation";
import { InboxLink } from "./inbox-link";
import { ProjectMenu } from "./project-menu";
import { ProjectTabs } from "./project-tabs";
import { ThemeSwitch } from "./theme-switch";

type Props = { navigation: Navigation; slug?: string };

export function SiteHeader({ navigation: { voter, projects }, slug }: Props) {
  const project = projects.find((readable) => readable.slug === slug);
  const slugs = projects.map((readable) => readable.slug);
  return (
    <header className="flex shrink-0 flex-wrap items-center gap-x-2 border-b bg-surface px-3 print:hidden squeezed:flex-nowrap squeezed:gap-x-1 squeezed:px-1">
      <a href="#main" className="button sr-only focus:not-sr-only focus:px-3">
        Skip to the content
      </a>
      <Link
        href="/"
        className="flex h-11 min-w-6 shrink-0 items-center gap-2 font-semibold squeezed:h-7 squeezed:justify-center"
      >
        <img src="/icon.svg" alt="" width={20} height={20} />
        <span className={project ? "max-sm:sr-only squeezed:sr-only" : undefined}>Vetboard</span>
      </Link>
      {project && (
        <>
          <div className="contents squeezed:max-sm:hidden">
            <ProjectMenu current={project.slug} slugs={slugs} />
            {project.isSample && <Badge tone="caution">Sample</Badge>}
          </div>
          <ProjectTabs
            slug={project.slug}
            isMaintainer={project.role === "maintainer"}
            isArchived={project.isArchived}
          />
        </>
      )}
      <div className="ml-auto flex items-center">
        <span className="contents squeezed:max-sm:hidden">
          <ThemeSwitch />
          {voter && <InboxLink voter={voter} />}
        </span>
        {voter === null ? (
          <SignInLink className="button button-quiet">Sign in</SignInLink>
        ) : (
          <Link href="/account" className="button button-quiet">
            <UserRound size={16} />
            <span
              className={`max-w-20 truncate sm:max-w-40 squeezed:sr-only ${project ? "max-sm:sr-only" : ""}`}
            >
              {voter.name}
            </span>
          </Link>
        )}
      </div>
    </header>
  );
}
