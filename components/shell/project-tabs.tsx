"use client";

import { usePathname } from "next/navigation";
import { Link } from "@/components/ui/link";

export function ProjectTabs({ slug, isMaintainer }: { slug: string; isMaintainer: boolean }) {
  const [, , , section = ""] = usePathname().split("/");
  const tabs = [
    { name: "Review", path: "/review", sections: ["review"], isShown: true },
    { name: "Findings", path: "", sections: ["", "findings"], isShown: true },
    { name: "Report", path: "/report", sections: ["report"], isShown: isMaintainer },
    { name: "Leaderboard", path: "/leaderboard", sections: ["leaderboard", "reviewers"], isShown: true },
    { name: "Settings", path: "/settings", sections: ["settings"], isShown: isMaintainer },
  ];
  return (
    <nav
      aria-label="Project"
      className="order-last flex h-9 w-full justify-between overflow-x-auto md:order-none md:h-11 md:w-auto squeezed:order-none squeezed:h-7 squeezed:w-auto squeezed:flex-1 squeezed:justify-start squeezed:gap-x-1 squeezed:text-xs"
    >
      {tabs
        .filter((tab) => tab.isShown)
        .map(({ name, path, sections }) => (
          <Link
            key={name}
            href={`/p/${slug}${path}`}
            aria-current={sections.includes(section) ? "page" : undefined}
            className="flex items-center border-y-2 border-transparent px-1 text-muted -outline-offset-2 hover:text-ink aria-[current]:border-b-accent aria-[current]:font-medium aria-[current]:text-ink md:px-3"
          >
            {name}
          </Link>
        ))}
    </nav>
  );
}
