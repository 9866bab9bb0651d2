"use client";

import { useRouter } from "next/navigation";
import { SignInLink } from "@/components/ui/sign-in-link";
import type { FindingView } from "@/lib/review/view-finding";
import { FindingScreen } from "./finding-screen";
import { KeyButton } from "./key-button";
import { useOwnVote } from "./use-own-vote";
import { VoteBar } from "./vote-bar";

/** One finding at its own address. A vote stays on it, and shows how it stands. */
export function SingleFinding({ initial }: { initial: FindingView }) {
  const router = useRouter();
  const { view, setView, draft, setDraft, saveEdit, verdict, isUnsaved, cast, withdraw } =
    useOwnVote(initial);
  return (
    <div data-fills-screen className="flex min-h-0 flex-1 flex-col bg-surface">
      <FindingScreen
        key={view.revision}
        view={view}
        draft={draft}
        onDraft={view.role && !view.isArchived ? setDraft : undefined}
        onChange={setView}
      />
      {view.isArchived ? null : view.role ? (
        <VoteBar
          view={view}
          chosen={verdict}
          draft={draft}
          onDraft={setDraft}
          onReasonDone={saveEdit}
          onVote={cast}
        >
          <output className={`px-1 text-xs empty:sr-only ${isUnsaved ? "text-caution" : "text-muted"}`}>
            {isUnsaved ? "Saving…" : verdict && "Saved"}
          </output>
          {(verdict || view.own?.isStale || view.own?.holdsTwoVerdicts) && (
            <KeyButton shortcut="u" onPress={withdraw}>
              <span>
                Withdraw<span className="compact:sr-only"> my vote</span>
              </span>
            </KeyButton>
          )}
          <KeyButton shortcut="s" onPress={() => router.push(`/p/${view.slug}/review`)}>
            <span>
              <span className="compact:sr-only">Go to the </span>
              <span className="compact:capitalize">queue</span>
            </span>
          </KeyButton>
        </VoteBar>
      ) : (
        <div className="flex shrink-0 items-center justify-center gap-3 border-t bg-page p-3 compact:py-1">
          Is this a bug?
          <SignInLink className="button button-primary">Sign in to vote</SignInLink>
        </div>
      )}
    </div>
  );
}
