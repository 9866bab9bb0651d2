import { Diamond, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useKeys } from "@/components/ui/use-keys";
import { useWording } from "@/components/ui/wording";
import type { Verdict } from "@/lib/finding/verdict";
import type { FindingView } from "@/lib/review/view-finding";
import type { Draft } from "./finding-api";
import { KeyButton } from "./key-button";
import { KeysHelp } from "./keys-help";
import { OwnVoteNote } from "./own-vote-note";
import { TagButtons } from "./tag-buttons";
import { VerdictButtons } from "./verdict-buttons";

type Props = {
  /** Both are missing while the next finding loads. */
  view?: FindingView;
  draft?: Draft;
  chosen?: Verdict | null;
  onDraft: (draft: Draft) => void;
  onVote: (verdict: Verdict) => void;
  onReasonDone?: () => void;
  children: ReactNode;
};

export function VoteBar({ view, draft, chosen, onDraft, onVote, onReasonDone, children }: Props) {
  const reasonField = useRef<HTMLInputElement>(null);
  useKeys({ c: () => reasonField.current?.focus() });
  const wording = useWording();
  const { reason, line, tags } = draft ?? { reason: "", line: null, tags: [] };
  const unconfirmed = view?.own?.isStale && !view.hasOlderCode && !chosen ? view.own.verdict : null;
  return (
    <section
      aria-label="Your vote"
      className="flex shrink-0 flex-col gap-1.5 border-t bg-page px-3 pt-2 pb-1.5 compact:gap-1 compact:px-2 compact:py-1 flat:flex-row flat:flex-wrap flat:items-center flat:py-0.5"
    >
      {view && (
        <div className="flex items-center gap-2 empty:hidden flat:basis-full">
          <OwnVoteNote view={view} />
          {unconfirmed && (
            <KeyButton shortcut="y" isProminent onPress={() => onVote(unconfirmed)}>
              {`Confirm ${wording[unconfirmed].name}`}
            </KeyButton>
          )}
        </div>
      )}
      <VerdictButtons chosen={chosen} onVote={onVote} />
      {view && view.tags.length > 0 && (
        <TagButtons
          tags={view.tags}
          chosen={tags}
          onChange={(next) => onDraft({ reason, line, tags: next })}
        />
      )}
      <div className="flex flex-wrap items-center gap-1 compact:gap-x-0 flat:flex-1">
        <kbd aria-hidden className="compact:hidden">
          c
        </kbd>
        <input
          ref={reasonField}
          aria-label="Reason"
          aria-keyshortcuts="c"
          placeholder="Reason (optional)"
          maxLength={2000}
          className="field min-h-7 w-0 flex-1 basis-16 border-line py-0 text-xs compact:text-base"
          value={reason}
          onChange={(event) => onDraft({ reason: event.target.value, line, tags })}
          onKeyDown={(event) => {
            if (event.key === "Enter" && !event.nativeEvent.isComposing) event.currentTarget.blur();
          }}
          onBlur={onReasonDone}
        />
        {line !== null && (
          <button
            type="button"
            className="button button-quiet text-xs text-accent"
            onClick={() => onDraft({ reason, line: null, tags })}
          >
            <Diamond size={12} className="fill-accent" />
            <span>
              <span className="compact:sr-only">Decisive line </span>
              {line}
            </span>
            <X size={12} role="img" aria-label="Remove" />
          </button>
        )}
        {children}
        <KeysHelp offersPractice={view?.isAboutLoop ?? false} hasTags={Boolean(view?.tags.length)} />
      </div>
    </section>
  );
}
