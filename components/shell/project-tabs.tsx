"use client";

import { usePathname } from "next/navigation";
import { Link } from "@/components/ui/link";

export function ProjectTabs({ slug, isMaintainer }: { slug: string; isMaintainer: boolean }) {
  const [, , , section = ""] = usePathname().split("/");
  const tabs = [
    { name: "Review", path: "/review", sections: ["review"], isShown: true },
    { name: "Findings", path: "", sections: ["", "findings"], isShown: true },
    { name: "Runs", path: "/runs", sections: ["runs"], isShown: true },
    { name: "Report", path: "/report", sections: ["report"], isShown: isMaintainer },
    { name: "Leaderboard", path: "/leaderboard", sections: ["leaderboard", "reviewers"], isShown: true },
    { name: "Settings", path: "/settings", sections: ["settings"], isShown: isMaintainer },
  ];
  return (
    <nav
      aria-label="Project"
      className="order-last flex w-full flex-wrap justify-between max-sm:text-[0.8125rem] *:h-9 lg:order-none lg:w-auto lg:*:h-11 squeezed:order-none squeezed:w-auto squeezed:flex-1 squeezed:justify-start squeezed:gap-x-1 squeezed:text-xs squeezed:*:h-7"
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
