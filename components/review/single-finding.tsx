"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { SignInLink } from "@/components/ui/sign-in-link";
import type { FindingView } from "@/lib/review/view-finding";
import { draftOf, fetchView, saveVote, type Vote } from "./finding-api";
import { FindingScreen } from "./finding-screen";
import { KeyButton } from "./key-button";
import { VoteBar } from "./vote-bar";

/** One finding at its own address. A vote stays on it, and shows how it stands. */
export function SingleFinding({ initial }: { initial: FindingView }) {
  const router = useRouter();
  const [view, setView] = useState(initial);
  const [draft, setDraft] = useState(() => draftOf(initial));
  const [unsaved, setUnsaved] = useState<{ vote: Vote | null }>();
  const verdict = (unsaved ? unsaved.vote : view.own?.isStale ? null : view.own)?.verdict ?? null;

  async function save(vote: Vote | null) {
    const change = { vote };
    setUnsaved(change);
    // If only the results fail to load, the saved vote stays on show.
    const fresh = (await saveVote(view, vote)) ? await fetchView(view.id).catch(() => null) : view;
    if (!fresh) return;
    setView(fresh);
    setUnsaved((latest) => (latest === change ? undefined : latest));
  }

  const stored = unsaved?.vote ?? draftOf(view);
  const isEdited = draft.reason.trim() !== stored.reason.trim() || draft.line !== stored.line;
  const saveEdit = verdict && isEdited ? () => save({ ...draft, verdict }) : undefined;
  return (
    <div data-fills-screen className="flex min-h-0 flex-1 flex-col bg-surface">
      <FindingScreen
        view={view}
        draft={draft}
        onDraft={view.role ? setDraft : undefined}
        onChange={setView}
      />
      {view.role ? (
        <VoteBar
          view={view}
          chosen={verdict}
          draft={draft}
          onDraft={setDraft}
          onReasonDone={saveEdit}
          onVote={(chosen) => save({ ...draft, verdict: chosen })}
        >
          {saveEdit && (
            <button type="button" className="button button-primary min-h-7" onClick={saveEdit}>
              Save
            </button>
          )}
          {(verdict || view.own?.isStale || view.own?.holdsTwoVerdicts) && (
            <KeyButton shortcut="u" onPress={() => save(null)}>
              Withdraw my vote
            </KeyButton>
          )}
          <KeyButton shortcut="s" onPress={() => router.push(`/p/${view.slug}/review`)}>
            Go to the queue
          </KeyButton>
        </VoteBar>
      ) : (
        <div className="flex shrink-0 items-center justify-center gap-3 border-t bg-page p-3">
          Is this a bug?
          <SignInLink className="button button-primary">Sign in to vote</SignInLink>
        </div>
      )}
    </div>
  );
}
