import { type FormEvent, type KeyboardEvent, type RefObject, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Notice } from "@/components/ui/notice";
import { messageOf } from "@/lib/errors";
import { completeMention } from "@/lib/finding/mentions";
import { useDraft } from "./use-draft";
import type { Written } from "./use-thread";

const MOST_SUGGESTED = 6;
const LAST_LINE = 10_000_000;

export type Writing = {
  /** Tells one person's drafts on one finding from all others. */
  draftName: string;
  /** Those to suggest after an at sign. */
  names: string[];
  /** The line that the reader is on, if the code is on screen. */
  here?: number;
};

type Props = Writing & {
  field?: RefObject<HTMLTextAreaElement | null>;
  /** The comment that it edits, if it is not for a new one. */
  edited?: { body: string; line: number | null };
  onSend: (written: Written) => Promise<void>;
  onClose?: () => void;
};

export function CommentForm({ draftName, names, here, field: given, edited, onSend, onClose }: Props) {
  const own = useRef<HTMLTextAreaElement>(null);
  const field = given ?? own;
  const { draft, change, discard } = useDraft(draftName, {
    body: edited?.body ?? "",
    line: edited?.line ?? null,
  });
  const [caret, setCaret] = useState(0);
  const [isSending, setIsSending] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  const mention = completeMention(draft.body.slice(0, caret), names);

  function close() {
    discard();
    onClose?.();
  }

  async function send(event: FormEvent) {
    event.preventDefault();
    field.current?.focus();
    if (isSending || draft.body.trim() === "") return;
    setIsSending(true);
    setProblem(null);
    try {
      await onSend(draft);
      close();
    } catch (error) {
      setProblem(`Not saved. ${messageOf(error).replace(/^body: /, "")}`);
    } finally {
      setIsSending(false);
    }
  }

  function complete(name: string) {
    const head = `${draft.body.slice(0, mention.start)}${name} `;
    flushSync(() => change({ body: head + draft.body.slice(caret) }));
    field.current?.focus();
    field.current?.setSelectionRange(head.length, head.length);
    setCaret(head.length);
  }

  function onKey(event: KeyboardEvent<HTMLFormElement>) {
    // Even on one of the form's buttons, a key is the writer's and never a vote. Escape leaves the field.
    if (event.key !== "Escape") event.stopPropagation();
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.currentTarget.requestSubmit();
  }

  return (
    <form onSubmit={send} onKeyDown={onKey} className="flex flex-col gap-2">
      <textarea
        ref={field}
        aria-label={edited ? "Your comment" : "New comment"}
        placeholder="Write in Markdown. @name mentions someone."
        rows={3}
        // biome-ignore lint/a11y/noAutofocus: it replaces the button that was just pressed
        autoFocus={edited !== undefined}
        // A disabled field would lose the focus, and the next key would be a vote.
        readOnly={isSending}
        className="field max-h-64 min-h-18 py-1.5 field-sizing-content compact:text-base"
        value={draft.body}
        onChange={(event) => change({ body: event.target.value })}
        onSelect={(event) => setCaret(event.currentTarget.selectionStart)}
      />
      {mention.names.length > 0 && (
        <fieldset aria-label="Mention" className="flex min-w-0 flex-wrap gap-1">
          {mention.names.slice(0, MOST_SUGGESTED).map((name) => (
            <button
              key={name}
              type="button"
              className="button min-h-7 px-2 text-xs"
              onClick={() => complete(name)}
            >
              {`@${name}`}
            </button>
          ))}
        </fieldset>
      )}
      <div className="flex flex-wrap items-center gap-2 text-xs">
        <label className="flex items-center gap-1.5 text-muted">
          Line
          <input
            type="number"
            min={1}
            max={LAST_LINE}
            readOnly={isSending}
            className="field min-h-7 w-20 py-0 text-ink compact:text-base"
            value={draft.line ?? ""}
            onChange={(event) =>
              change({ line: event.target.value === "" ? null : event.target.valueAsNumber })
            }
          />
        </label>
        {here !== undefined && here !== draft.line && (
          <button
            type="button"
            className="button button-quiet"
            onClick={() => {
              change({ line: here });
              field.current?.focus();
            }}
          >
            {`Point at line ${here}`}
          </button>
        )}
        <span className="ml-auto flex gap-2">
          {edited && (
            <button type="button" className="button" onClick={close}>
              Cancel
            </button>
          )}
          <button
            type="submit"
            title="Ctrl+Enter"
            aria-keyshortcuts="Control+Enter"
            className="button button-primary"
          >
            {isSending ? "Sending…" : edited ? "Save" : "Comment"}
          </button>
        </span>
      </div>
      {problem && <Notice kind="error">{problem}</Notice>}
    </form>
  );
}
