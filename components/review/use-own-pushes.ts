import useSWR from "swr";
import { request } from "@/components/ui/request";
import type { Voter } from "@/lib/accounts/voter";
import type { FindingView } from "@/lib/review/view-finding";
import type { OwnPushes } from "@/lib/sync/own-pushes";

const ON_THEIR_WAY_MS = 2_000;
const HELD_UP_MS = 5_000;

const refreshInterval = (pushes?: OwnPushes): number =>
  pushes?.waiting ? ON_THEIR_WAY_MS : pushes?.problems.length ? HELD_UP_MS : 0;

/** Follows the voter's votes until all have reached GitHub. */
export const useOwnPushes = (voter: Voter | null | undefined) =>
  useSWR(
    voter?.isOnGithub ? ["/api/ui/pushes", voter.id] : null,
    ([path]) => request<OwnPushes>("GET", path, { voter }),
    { refreshInterval, dedupingInterval: ON_THEIR_WAY_MS / 2 },
  );

/** Why the vote is not on GitHub, for as long as that is true. */
export function usePushNote(view: FindingView | undefined): string | null {
  const isHeldUp = view?.own?.isHeldUp;
  const { data } = useOwnPushes(isHeldUp ? view?.voter : null);
  return data?.problems.length === 0 ? null : (view?.own?.pushNote ?? null);
}
