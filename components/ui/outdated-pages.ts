// Back and Forward show a page as it was first sent, which after a vote would invite voting again.
import { useRouter } from "next/navigation";
import { useEffect } from "react";
import { useAddress } from "./use-address";

const CHANGED = "vetboard:changed";

let changedOn: string | null = null;

const here = () => location.pathname + location.search;

/** Wraps a request that changes what pages show. The page that makes it keeps itself current. */
export async function outdatingPages<Result>(change: Promise<Result>): Promise<Result> {
  const page = here();
  const result = await change;
  changedOn = page;
  dispatchEvent(new Event(CHANGED));
  return result;
}

/** Returns the way to stop listening. */
export function onChange(listener: () => void): () => void {
  addEventListener(CHANGED, listener);
  return () => removeEventListener(CHANGED, listener);
}

/** Once the page that made a change has been left, loads this one again and forgets all others. */
export function useFreshPages(): void {
  const router = useRouter();
  const address = useAddress();
  useEffect(() => {
    function refreshIfLeft() {
      if (changedOn === null || changedOn === here()) return;
      changedOn = null;
      router.refresh();
    }
    refreshIfLeft();
    return onChange(refreshIfLeft);
  }, [router, address]);
}
