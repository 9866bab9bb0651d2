// A finding's code beyond its snippet, fetched with SWR.
import type { ReactNode } from "react";
import useSWR, { mutate, preload, SWRConfig, type SWRConfiguration } from "swr";
import { withQuery } from "@/components/ui/paths";
import { request } from "@/components/ui/request";
import type { Listing } from "@/lib/finding/listing";
import type { CalleeQuery, Callees } from "@/lib/review/source/find-callees";
import type { LoadedSource } from "@/lib/review/source/load-source";
import type { Extent } from "@/lib/review/source/show-context";
import type { Step, StepQuery } from "@/lib/review/source/show-step";

export type Remote<Data> = { data?: Data; problem?: string; retry: () => void };

type Key = [method: "GET" | "POST", path: string, body?: object];

const fetcher = <Data,>([method, path, body]: Key) => request<Data>(method, path, { body });

// These requests can spend the site's GitHub budget, so none is repeated in the background.
const ONCE: SWRConfiguration = {
  provider: () => new Map(),
  revalidateOnFocus: false,
  revalidateOnReconnect: false,
  shouldRetryOnError: false,
};

/** Keeps answers for as long as one finding is on screen. Later, an import may have changed its code. */
export const SourceCache = ({ children }: { children: ReactNode }) => (
  <SWRConfig value={ONCE}>{children}</SWRConfig>
);

function useRemote<Data>(key: Key | null): Remote<Data> {
  const { data, error, isValidating, mutate } = useSWR<Data, Error, Key | null>(key, fetcher);
  return { data, problem: isValidating ? undefined : error?.message, retry: () => void mutate() };
}

const pathOf = (id: string, part: string) => `/api/ui/findings/${id}/${part}`;
const sourceKey = (id: string): Key => ["GET", pathOf(id, "source")];

export const useSource = (id: string) => useRemote<LoadedSource>(sourceKey(id));

/** It replaces an earlier answer that nobody used. A failure is forgotten, so that the screen asks again. */
export function prefetchSource(id: string): void {
  const forget = () => void mutate(sourceKey(id));
  forget();
  preload(sourceKey(id), fetcher<LoadedSource>).catch(forget);
}

export const useSurroundings = (id: string, extent: Extent | null) =>
  useRemote<Listing>(extent && ["GET", withQuery(pathOf(id, "context"), { extent })]);

export const useCalleeSource = (id: string, query: CalleeQuery | undefined) =>
  useRemote<Callees>(query?.name ? ["POST", pathOf(id, "callees"), query] : null);

export const useStep = (id: string, query: StepQuery) => useRemote<Step>(["POST", pathOf(id, "step"), query]);
