// A finding's code beyond its snippet, fetched with SWR.
import { createContext, type ReactNode, use, useMemo } from "react";
import useSWR, { mutate, preload, SWRConfig, type SWRConfiguration } from "swr";
import { withQuery } from "@/components/ui/paths";
import { RequestError, request } from "@/components/ui/request";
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

const CONFLICT = 409;

// These requests can spend the site's GitHub budget, so none is repeated in the background.
const ONCE: SWRConfiguration = {
  provider: () => new Map(),
  revalidateOnFocus: false,
  revalidateOnReconnect: false,
  shouldRetryOnError: false,
};

type Shown = { id: string; branch: string | null; codeVersion: string };

const OnScreen = createContext<Shown>({ id: "", branch: null, codeVersion: "" });

type Props = { finding: Shown; onOutdated: () => void; children: ReactNode };

/** Keeps answers while one version of a finding is on screen. The server refuses to mix a later import's code into it. */
export function SourceCache({ finding: { id, branch, codeVersion }, onOutdated, children }: Props) {
  const onScreen = useMemo(() => ({ id, branch, codeVersion }), [id, branch, codeVersion]);
  const onError = (error: Error) =>
    error instanceof RequestError && error.status === CONFLICT && onOutdated();
  return (
    <OnScreen value={onScreen}>
      <SWRConfig value={{ ...ONCE, onError }}>{children}</SWRConfig>
    </OnScreen>
  );
}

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
const sourceKey = ({ id, branch }: Shown): Key => [
  "GET",
  withQuery(pathOf(id, "source"), { branch: branch ?? undefined }),
];

export const useSource = () => useRemote<LoadedSource>(sourceKey(use(OnScreen)));

/** It replaces an earlier answer that nobody used. A failure is forgotten, so that the screen asks again. */
export function prefetchSource(finding: Shown): void {
  const forget = () => void mutate(sourceKey(finding));
  forget();
  preload(sourceKey(finding), fetcher<LoadedSource>).catch(forget);
}

export const useSurroundings = (query: ContextQuery | null) => usePart<Listing>("context", query);

export const useDefinitions = (query: NameQuery) => usePart<ShownDefinitions>("definitions", query);

export const useUses = (ref: NameRef) => usePart<ShownUses>("uses", ref);

/** The last answer stays until the next has come, so that a definition does not flicker as it grows. */
export const useExcerpt = (query: ExcerptQuery) =>
  usePart<ShownExcerpt>("excerpt", query, { keepPreviousData: true });

export const useCallGraph = () => usePart<ShownCallGraph>("calls", {});

function usePart<Data>(part: string, query: object | null, options?: SWRConfiguration) {
  const { id, branch, codeVersion } = use(OnScreen);
  return useRemote<Data>(
    query && ["POST", pathOf(id, part), { ...query, branch: branch ?? undefined, codeVersion }],
    options,
  );
}
