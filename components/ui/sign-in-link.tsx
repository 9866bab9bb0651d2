"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "./link";
import { signInPath } from "./paths";
import { useAddress } from "./use-address";

/** Signing in leads back to the present page. */
export function SignInLink({ className, children }: { className: string; children: ReactNode }) {
  const path = usePathname();
  const here = useAddress();
  return (
    <Link href={path === "/sign-in" ? here : signInPath(here)} className={className}>
      {children}
    </Link>
  );
}
