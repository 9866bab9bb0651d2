import { useSearchParams } from "next/navigation";
import { type RefObject, useEffect, useEffectEvent } from "react";
import type { OnLine } from "@/components/review/line-link";
import { Notice } from "@/components/ui/notice";
import { Pending } from "@/components/ui/pending";
import type { FindingView } from "@/lib/review/view-finding";
import { CommentForm } from "./comment-form";
import { CommentRow } from "./comment-row";
import { useThread } from "./use-thread";

type Props = {
  /** Its results are shown. */
  view: FindingView;
  isShown?: boolean;
  field?: RefObject<HTMLTextAreaElement | null>;
  here?: number;
  onLine?: OnLine;
  onCount: (count: number) => void;
};

/** The comment that a link from the inbox leads to. */
export const useLinkedComment = (): string | null => useSearchParams().get("comment");

/** A finding's comments, and the form for one more. */
export function Thread({ view, isShown = true, field, here, onLine, onCount }: Props) {
  const { thread, problem, retry, post, edit, remove } = useThread(view, isShown);
  const linked = useLinkedComment();
  const count = thread?.items.length;
  const tellCount = useEffectEvent(onCount);
  useEffect(() => void (count !== undefined && tellCount(count)), [count]);

  const writing = { draftName: `${view.voter?.id}.${view.id}`, names: thread?.names ?? [], here };
  return (
    <div className="flex flex-col gap-3">
      <h2 className="sr-only">Thread</h2>
      {!thread && <Pending what="the thread" problem={problem} retry={retry} />}
      {thread && problem && <Notice kind="caution">{`There may be newer comments. ${problem}`}</Notice>}
      {thread?.items.length === 0 && (
        <p className="text-muted">
          {thread.isWithheld
            ? "Your vote was withdrawn, so the thread is hidden until you vote again."
            : `No comments${view.isArchived ? "." : " yet. Others see yours once they have voted."}`}
        </p>
      )}
      {thread && thread.items.length > 0 && (
        <ol aria-label="Comments" className="card divide-y">
          {thread.items.map((comment) => (
            <CommentRow
              key={comment.id}
              comment={comment}
              writing={writing}
              isMaintainer={view.role === "maintainer"}
              isReadOnly={view.isArchived}
              isLinked={String(comment.id) === linked}
              // This branch has other code than the comment is about.
              onLine={view.hasOlderCode ? undefined : onLine}
              onEdit={(written) => edit(comment.id, written)}
              onRemove={() => remove(comment.id)}
            />
          ))}
        </ol>
      )}
      {!view.isArchived && <CommentForm {...writing} field={field} onSend={post} />}
    </div>
  );
}
