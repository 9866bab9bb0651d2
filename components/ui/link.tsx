"use client";

import type { ComponentProps, MouseEvent } from "react";
import { useNavigation } from "./use-navigation";

/**
 * A link to a page of this site. Every page is made on request, so nothing is prefetched, and Next's own link, which
 * is built for that, would be the dearest part of a long list.
 */
export function Link({ href, children, ...props }: ComponentProps<"a"> & { href: string }) {
  const { go, loadingBar } = useNavigation();

  function follow(event: MouseEvent) {
    // With a modifier, the browser opens it in a tab or a window.
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(href);
  }

  return (
    <a href={href} {...props} onClick={follow}>
      {children}
      {loadingBar}
    </a>
  );
}
