"use client";

import { useRouter } from "next/navigation";
import { type ComponentProps, type MouseEvent, useTransition } from "react";

/**
 * A link to a page of this site. Every page is made on request, so nothing is prefetched, and Next's own link, which
 * is built for that, would be the dearest part of a long list.
 */
export function Link({ href, children, ...props }: ComponentProps<"a"> & { href: string }) {
  const router = useRouter();
  const [isLoading, startLoading] = useTransition();

  function follow(event: MouseEvent) {
    // With a modifier, the browser opens it in a tab or a window.
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    startLoading(() => router.push(href));
  }

  return (
    <a href={href} {...props} onClick={follow}>
      {children}
      {isLoading && <span className="fixed inset-x-0 top-0 z-50 h-0.5 bg-accent motion-safe:animate-pulse" />}
    </a>
  );
}
