import { useRouter } from "next/navigation";
import { useEffect, useRef } from "react";
import useSWR from "swr";
import { formatTime } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { withQuery } from "@/components/ui/paths";
import { ProgressBar } from "@/components/ui/progress-bar";
import { request } from "@/components/ui/request";
import { inPageWords } from "@/lib/ingest/advice";
import type { UploadStatus } from "@/lib/ingest/uploads/upload-status";
import { describeCounts, ImportOutcome } from "./import-outcome";

const POLL_MS = 500;

const fetchStatus = (path: string) => request<UploadStatus | null>("GET", path);

type Props = { project?: { slug: string }; sent?: UploadStatus };

/** Follows the import that this tab sent, or else the latest one, which may have outlived the tab that sent it. */
export function LatestImport({ project: own, sent }: Props) {
  const slug = own?.slug;
  const path = sent
    ? `/api/v1/projects/${sent.project}/uploads/${sent.id}`
    : withQuery("/api/ui/uploads/latest", { project: slug });
  const {
    data: status,
    error,
    mutate,
  } = useSWR<UploadStatus | null, Error>(path, fetchStatus, {
    fallbackData: sent,
    // A new function each time, since SWR does not ask again one that has answered zero.
    refreshInterval: (latest) => ((latest ?? sent)?.state === "running" ? POLL_MS : 0),
    dedupingInterval: 0,
    errorRetryInterval: POLL_MS,
  });
  // A page that is made again may have accepted some of the issues that were waiting.
  useEffect(() => void (own && mutate()), [own, mutate]);
  useRefreshAtEnd(status?.state === "running", sent !== undefined);
  if (!status) return null;

  const { project, state, summary, startedAt } = status;
  const subject = `${slug ? "" : ` into “${project}”`}, started ${formatTime(new Date(startedAt))}`;
  if (state !== "running") {
    return (
      <>
        {!sent && <p className="text-muted wrap-anywhere">The last upload{subject}:</p>}
        {status.error && <Notice kind="error">{inPageWords(status.error.message)}</Notice>}
        <ImportOutcome status={status} />
      </>
    );
  }
  return (
    <>
      <ProgressBar label="Importing" done={0} total={0} />
      <p className="text-muted wrap-anywhere">Importing{subject}. It goes on if you close this tab.</p>
      {/* Read aloud, every new count would drown all else. */}
      <p aria-live="off">So far: {describeCounts(summary)}</p>
      {error && <Notice kind="caution">{error.message} These counts may be out of date.</Notice>}
    </>
  );
}

/** The rest of the page shows what the import has changed. */
function useRefreshAtEnd(isRunning: boolean, isOwn: boolean): void {
  const router = useRouter();
  const isAwaited = useRef(isOwn);
  useEffect(() => {
    if (isAwaited.current && !isRunning) router.refresh();
    isAwaited.current = isRunning;
  }, [isRunning, router]);
}
