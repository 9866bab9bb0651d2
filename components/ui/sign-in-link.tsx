"use client";

import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "./link";
import { signInPath } from "./paths";

/** Signing in leads back to the present page. */
export function SignInLink({ className, children }: { className: string; children: ReactNode }) {
  const path = usePathname();
  const query = useSearchParams();
  const here = query.size > 0 ? `${path}?${query}` : path;
  return (
    <Link href={path === "/sign-in" ? here : signInPath(here)} className={className}>
      {children}
    </Link>
  );
}
