"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

const EVERY_MS = 1_500;
const PATIENCE_MS = 5_000;

/** Next answers a failed refresh by loading the page anew, which would lose what is typed in its forms. */
const isReachable = () =>
  fetch("/api/health", { signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    ({ ok }) => ok,
    () => false,
  );

/** Keeps the page current for as long as it is shown. */
export function AutoRefresh() {
  const router = useRouter();
  const [isRefreshing, startRefresh] = useTransition();
  useEffect(() => {
    if (isRefreshing) return;
    const refresh = async () => {
      if (await isReachable()) startRefresh(() => router.refresh());
    };
    const timer = setInterval(refresh, EVERY_MS);
    return () => clearInterval(timer);
  }, [router, isRefreshing]);
  return null;
}
