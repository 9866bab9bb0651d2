import { useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { LineLink, type OnLine } from "@/components/review/line-link";
import { formatTime } from "@/components/ui/format";
import { Markdown } from "@/components/ui/markdown";
import { Notice } from "@/components/ui/notice";
import { ReviewerName } from "@/components/ui/reviewer-name";
import { messageOf } from "@/lib/errors";
import type { ShownComment } from "@/lib/review/threads/view-thread";
import { CommentForm, type Writing } from "./comment-form";
import type { Written } from "./use-thread";

type Props = {
  comment: ShownComment;
  writing: Writing;
  isMaintainer: boolean;
  isReadOnly: boolean;
  /** The page's address names it. */
  isLinked: boolean;
  onLine: OnLine;
  onEdit: (written: Written) => Promise<void>;
  onRemove: () => Promise<void>;
};

const SMALL_BUTTON = "button button-quiet min-h-6 px-1.5 text-xs";

export function CommentRow({
  comment,
  writing,
  isMaintainer,
  isReadOnly,
  isLinked,
  onLine,
  onEdit,
  onRemove,
}: Props) {
  const { id, author, account, isOwn, line, isAboutOlderCode, createdAt, editedAt } = comment;
  const [mode, setMode] = useState<"reading" | "editing" | "deleting">("reading");
  const [problem, setProblem] = useState<string | null>(null);
  const row = useRef<HTMLLIElement>(null);
  const editButton = useRef<HTMLButtonElement>(null);
  useEffect(() => void (isLinked && row.current?.scrollIntoView({ block: "nearest" })), [isLinked]);

  function endEditing() {
    flushSync(() => setMode("reading"));
    editButton.current?.focus();
  }

  const verb = isOwn ? "Delete" : "Remove";
  return (
    <li ref={row} className={`flex flex-col gap-1 px-3 py-2 ${isLinked ? "border-l-2 border-l-accent" : ""}`}>
      <div className="flex flex-wrap items-center gap-x-2">
        <ReviewerName name={author} account={account} />
        <span
          className="text-xs text-muted"
          title={editedAt ? `Edited ${formatTime(new Date(editedAt))}` : undefined}
        >
          {formatTime(new Date(createdAt))}
          {editedAt && ", edited"}
        </span>
        {isAboutOlderCode ? (
          <span className="text-xs text-caution">{`on ${line ? `line ${line} of ` : ""}earlier code`}</span>
        ) : (
          <LineLink line={line} onLine={onLine} />
        )}
        {mode !== "editing" && !isReadOnly && (
          <span className="ml-auto flex">
            {isOwn && (
              <button
                ref={editButton}
                type="button"
                className={SMALL_BUTTON}
                onClick={() => setMode("editing")}
              >
                Edit
              </button>
            )}
            {(isOwn || isMaintainer) && (
              <button
                type="button"
                aria-expanded={mode === "deleting"}
                className={SMALL_BUTTON}
                onClick={() => setMode(mode === "deleting" ? "reading" : "deleting")}
              >
                {verb}
              </button>
            )}
          </span>
        )}
      </div>
      {mode === "deleting" && (
        <div className="flex flex-wrap items-center gap-2 rounded-md bg-page px-2 py-1 text-xs">
          <span className="flex-1">{`This cannot be undone${isOwn ? "" : ", and is logged"}.`}</span>
          <button
            type="button"
            className="button min-h-7"
            onClick={() => onRemove().catch((error) => setProblem(messageOf(error)))}
          >
            {`${verb} the comment`}
          </button>
          <button type="button" className={SMALL_BUTTON} onClick={() => setMode("reading")}>
            Keep it
          </button>
        </div>
      )}
      {mode === "deleting" && problem && <Notice kind="error">{problem}</Notice>}
      {mode === "editing" ? (
        <CommentForm
          {...writing}
          draftName={`${writing.draftName}.${id}`}
          edited={comment}
          onSend={onEdit}
          onClose={endEditing}
        />
      ) : (
        <Markdown html={comment.html} />
      )}
    </li>
  );
}
