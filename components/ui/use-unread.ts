import useSWR, { mutate } from "swr";
import type { Voter } from "@/lib/accounts/voter";
import type { Unread } from "@/lib/review/inbox";
import { request } from "./request";

const PATH = "/api/ui/inbox";
const REFRESH_MS = 60_000;

/** How many items of the inbox are unread. The browser asks, so that no page waits for the count. */
export const useUnread = (voter: Voter) =>
  useSWR([PATH, voter.id], () => request<Unread>("GET", PATH, { voter }), { refreshInterval: REFRESH_MS });

export const refreshUnread = (): void => void mutate((key) => Array.isArray(key) && key[0] === PATH);
