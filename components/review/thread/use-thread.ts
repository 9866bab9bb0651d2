import useSWR from "swr";
import { outdatingPages } from "@/components/ui/outdated-pages";
import { RequestError, request } from "@/components/ui/request";
import { refreshUnread } from "@/components/ui/use-unread";
import type { ShownComment, Thread } from "@/lib/review/threads/view-thread";
import type { FindingView } from "@/lib/review/view-finding";

const REFRESH_MS = 15_000;
const NOT_FOUND = 404;

export type Written = { body: string; line: number | null; key: string };

/** A finding's comments, kept current while they are on show. Fetching them marks them as read. */
export function useThread({ id, voter, revision }: FindingView, isShown: boolean) {
  const path = `/api/v1/findings/${id}/comments`;
  const { data, error, mutate } = useSWR<Thread, Error>(
    isShown ? [path, voter?.id] : null,
    () => request<Thread>("GET", path, { voter }),
    {
      refreshInterval: REFRESH_MS,
      dedupingInterval: 0,
      revalidateOnFocus: true,
      shouldRetryOnError: true,
      keepPreviousData: true,
      onSuccess: refreshUnread,
    },
  );

  /** The change shows at once, even if the thread cannot be fetched again. */
  const show = (change: (items: ShownComment[]) => ShownComment[]) =>
    void mutate((thread) => thread && { ...thread, items: change(thread.items) });

  async function save(method: string, to: string, written: Written): Promise<void> {
    const body = { ...written, revision };
    const saved = await outdatingPages(request<ShownComment>(method, to, { voter, body }));
    show((items) => [...items.filter((item) => item.id !== saved.id), saved].sort((a, b) => a.id - b.id));
  }

  async function remove(commentId: number): Promise<void> {
    await outdatingPages(request("DELETE", `${path}/${commentId}`, { voter })).catch((failure) => {
      if (!(failure instanceof RequestError && failure.status === NOT_FOUND)) throw failure;
    });
    show((items) => items.filter((item) => item.id !== commentId));
  }

  return {
    thread: data,
    problem: error?.message,
    retry: () => void mutate(),
    post: (written: Written) => save("POST", path, written),
    edit: (commentId: number, written: Written) => save("PUT", `${path}/${commentId}`, written),
    remove,
  };
}
