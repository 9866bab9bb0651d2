import { usePathname, useSearchParams } from "next/navigation";

/** The present page, to come back to. */
export function useAddress(): string {
  const path = usePathname();
  const query = useSearchParams();
  return query.size > 0 ? `${path}?${query}` : path;
}
