"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

const EVERY_MS = 1_500;

/** Keeps the page current for as long as it is shown. */
export function AutoRefresh() {
  const router = useRouter();
  const [isRefreshing, startRefresh] = useTransition();
  useEffect(() => {
    if (isRefreshing) return;
    const timer = setInterval(() => startRefresh(() => router.refresh()), EVERY_MS);
    return () => clearInterval(timer);
  }, [router, isRefreshing]);
  return null;
}
