import { useRouter } from "next/navigation";
import { useTransition } from "react";

/** `loadingBar` shows from `go` until the page has arrived. */
export function useNavigation() {
  const router = useRouter();
  const [isLoading, startLoading] = useTransition();
  return {
    go: (address: string) => startLoading(() => router.push(address)),
    loadingBar: isLoading && (
      <span className="fixed inset-x-0 top-0 z-50 h-0.5 bg-accent motion-safe:animate-pulse" />
    ),
  };
}
