"use client";

import type { ComponentProps, ReactNode } from "react";
import { UnsavedVotes } from "@/components/review/unsaved-votes";
import { useFreshPages } from "@/components/ui/outdated-pages";
import { SiteHeader } from "./site-header";

/** The header, and the page's main region under it. */
export function Frame({ children, ...header }: ComponentProps<typeof SiteHeader> & { children: ReactNode }) {
  useFreshPages();
  return (
    <>
      <SiteHeader {...header} />
      <main id="main" className="flex min-h-0 flex-1 flex-col">
        <UnsavedVotes />
        {children}
      </main>
    </>
  );
}
