// A finding's code beyond its snippet, fetched with SWR.
import { createContext, type ReactNode, use } from "react";
import useSWR, { mutate, preload, SWRConfig, type SWRConfiguration } from "swr";
import { request } from "@/components/ui/request";
import type { Listing, NameRef } from "@/lib/finding/listing";
import type { NameQuery, ShownDefinitions } from "@/lib/review/source/find-definitions";
import type { LoadedSource } from "@/lib/review/source/load-source";
import type { ShownCallGraph } from "@/lib/review/source/show-call-graph";
import type { ContextQuery } from "@/lib/review/source/show-context";
import type { ExcerptQuery, ShownExcerpt } from "@/lib/review/source/show-excerpt";
import type { ShownUses } from "@/lib/review/source/show-uses";

export type Remote<Data> = { data?: Data; isLoading: boolean; problem?: string; retry: () => void };

type Key = [method: "GET" | "POST", path: string, body?: object];

const fetcher = <Data,>([method, path, body]: Key) => request<Data>(method, path, { body });

// These requests can spend the site's GitHub budget, so none is repeated in the background.
const ONCE: SWRConfiguration = {
  provider: () => new Map(),
  revalidateOnFocus: false,
  revalidateOnReconnect: false,
  shouldRetryOnError: false,
};

const FindingId = createContext("");

/** Keeps answers for as long as one finding is on screen. Later, an import may have changed its code. */
export const SourceCache = ({ findingId, children }: { findingId: string; children: ReactNode }) => (
  <FindingId value={findingId}>
    <SWRConfig value={ONCE}>{children}</SWRConfig>
  </FindingId>
);

function useRemote<Data>(key: Key | null, options?: SWRConfiguration): Remote<Data> {
  const { data, error, isValidating, mutate } = useSWR<Data, Error, Key | null>(key, fetcher, options);
  return {
    data,
    isLoading: isValidating,
    problem: isValidating ? undefined : error?.message,
    retry: () => void mutate(),
  };
}

const pathOf = (id: string, part: string) => `/api/ui/findings/${id}/${part}`;
const sourceKey = (id: string): Key => ["GET", pathOf(id, "source")];

export const useSource = () => useRemote<LoadedSource>(sourceKey(use(FindingId)));

/** It replaces an earlier answer that nobody used. A failure is forgotten, so that the screen asks again. */
export function prefetchSource(id: string): void {
  const forget = () => void mutate(sourceKey(id));
  forget();
  preload(sourceKey(id), fetcher<LoadedSource>).catch(forget);
}

/** The last answer stays until the next has come, so that the code does not flicker. */
export const useSurroundings = (query: ContextQuery | null) =>
  usePart<Listing>("context", query, { keepPreviousData: true });

export const useDefinitions = (query: NameQuery) => usePart<ShownDefinitions>("definitions", query);

export const useUses = (ref: NameRef) => usePart<ShownUses>("uses", ref);

export const useExcerpt = (query: ExcerptQuery) =>
  usePart<ShownExcerpt>("excerpt", query, { keepPreviousData: true });

export const useCallGraph = () => useRemote<ShownCallGraph>(["GET", pathOf(use(FindingId), "calls")]);

function usePart<Data>(part: string, query: object | null, options?: SWRConfiguration) {
  const id = use(FindingId);
  return useRemote<Data>(query && ["POST", pathOf(id, part), query], options);
}
