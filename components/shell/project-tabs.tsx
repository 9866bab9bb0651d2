"use client";

import { Settings, Trophy } from "lucide-react";
import { usePathname } from "next/navigation";
import { Link } from "@/components/ui/link";

/** On a narrow screen the last two are icons, so that all fit on one line. */
type Props = { slug: string; isMaintainer: boolean; isArchived: boolean };

export function ProjectTabs({ slug, isMaintainer, isArchived }: Props) {
  const [, , , section = ""] = usePathname().split("/");
  const tabs = [
    { name: "Review", path: "/review", sections: ["review"], isShown: !isArchived },
    { name: "Findings", path: "", sections: ["", "findings", "rules"], isShown: true },
    { name: "Runs", path: "/runs", sections: ["runs"], isShown: true },
    { name: "Report", path: "/report", sections: ["report"], isShown: isMaintainer },
    {
      name: "Leaderboard",
      Icon: Trophy,
      path: "/leaderboard",
      sections: ["leaderboard", "reviewers"],
      isShown: true,
    },
    { name: "Settings", Icon: Settings, path: "/settings", sections: ["settings"], isShown: isMaintainer },
  ];
  return (
    <nav
      aria-label="Project"
      className="order-last flex w-full flex-wrap justify-between *:h-9 md:order-none md:w-auto md:*:h-11 squeezed:order-none squeezed:w-auto squeezed:flex-1 squeezed:justify-start squeezed:text-xs squeezed:*:h-7"
    >
      {tabs
        .filter((tab) => tab.isShown)
        .map(({ name, Icon, path, sections }) => (
          <Link
            key={name}
            href={`/p/${slug}${path}`}
            aria-current={sections.includes(section) ? "page" : undefined}
            className="flex items-center border-y-2 border-transparent px-1 text-muted -outline-offset-2 hover:text-ink aria-[current]:border-b-accent aria-[current]:font-medium aria-[current]:text-ink md:px-3"
          >
            {Icon && <Icon size={16} className="mx-1 lg:hidden" />}
            <span className={Icon && "max-lg:sr-only"}>{name}</span>
          </Link>
        ))}
    </nav>
  );
}
