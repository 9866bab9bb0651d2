"use client";

import { usePathname } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";
import { UnsavedVotes } from "@/components/review/unsaved-votes";
import type { FormAction } from "@/components/ui/action-form";
import { Banner } from "@/components/ui/banner";
import { Link } from "@/components/ui/link";
import { useFreshPages } from "@/components/ui/outdated-pages";
import { withQuery } from "@/components/ui/paths";
import { WordingProvider } from "@/components/ui/wording";
import type { Wording } from "@/lib/finding/wording";
import { PushProblems } from "./push-problems";
import { SiteHeader } from "./site-header";

type Props = ComponentProps<typeof SiteHeader> & {
  wording?: Wording;
  signIn: FormAction;
  children: ReactNode;
};

const LINK_PAGE = "/account/link";

/** The header, whatever waits for the reader, and the page's main region. */
export function Frame({ wording, signIn, children, ...header }: Props) {
  useFreshPages();
  const path = usePathname();
  const { voter, hasLinkOffer } = header.navigation;
  return (
    <>
      <SiteHeader {...header} />
      <main id="main" className="flex min-h-0 flex-1 flex-col">
        <UnsavedVotes />
        {voter?.isOnGithub && <PushProblems voter={voter} signIn={signIn} />}
        {hasLinkOffer && path !== LINK_PAGE && (
          <Banner
            tone="caution"
            title="You have two accounts here."
            detail="One person should not vote with both."
          >
            <Link href={withQuery(LINK_PAGE, { returnTo: path })} className="button">
              Link them, or keep them apart
            </Link>
          </Banner>
        )}
        <WordingProvider wording={wording}>{children}</WordingProvider>
      </main>
    </>
  );
}
