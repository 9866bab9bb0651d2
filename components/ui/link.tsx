"use client";

import NextLink, { useLinkStatus } from "next/link";
import type { ComponentProps } from "react";
import { LoadingBar } from "./loading-bar";

/** Next's link, with a sign that its page is loading. Every page is made on request, so none is prefetched. */
export function Link({ children, ...props }: ComponentProps<typeof NextLink>) {
  return (
    <NextLink prefetch={false} {...props}>
      {children}
      <WhileLoading />
    </NextLink>
  );
}

const WhileLoading = () => useLinkStatus().pending && <LoadingBar />;
