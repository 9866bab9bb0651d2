import { usePathname } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { findingPath, withQuery } from "@/components/ui/paths";
import { Pending } from "@/components/ui/pending";
import { ConsensusLine } from "@/components/ui/verdict";
import { useWording } from "@/components/ui/wording";
import type { Wording } from "@/lib/finding/wording";
import type { FindingView } from "@/lib/review/view-finding";
import { CopiesList } from "./copies-list";
import { placeOf } from "./finding-api";
import { KeyButton } from "./key-button";
import { OwnVoteNote } from "./own-vote-note";
import { ResultsList } from "./results-list";
import { showsNames } from "./side-tabs";
import { awaitsResults, isVote, type Step } from "./sitting";
import { Thread } from "./thread/thread";
import { usePushNote } from "./use-own-pushes";

type Props = {
  step?: Step;
  votes: number;
  /** The finding on screen, which decides the hint that shows before the first step. */
  current?: FindingView;
  onUndo: () => void;
  onResults: (step: Step) => Promise<void>;
  children: ReactNode;
};

/** How the finding that was just left stands. */
export function PreviousStrip({ step, votes, current, onUndo, onResults, children }: Props) {
  const [openedKey, setOpenedKey] = useState<string | null>(null);
  const [hasFailed, setHasFailed] = useState(false);
  const [counted, setCounted] = useState<{ key: string; comments: number }>();
  const wording = useWording();
  const returnTo = usePathname();
  const after = step?.after;
  const pushNote = usePushNote(after);

  async function open(opened: Step) {
    setOpenedKey(opened.key);
    setHasFailed(false);
    if (opened.after) return;
    await onResults(opened);
    setHasFailed(true);
  }

  return (
    <section
      aria-label="Previous finding"
      className="flex min-h-8 shrink-0 flex-wrap items-center gap-x-2 border-t px-3 text-xs compact:min-h-6 compact:flex-nowrap compact:gap-x-1 compact:overflow-x-auto compact:whitespace-nowrap"
    >
      <output className="flex min-w-0 flex-wrap items-center gap-x-2 py-1 empty:sr-only compact:min-w-24 compact:flex-nowrap compact:overflow-hidden compact:py-0">
        {step && (
          <span className={`wrap-anywhere compact:truncate ${step.isStale ? "text-caution" : ""}`}>
            {describeStep(step, wording)}
          </span>
        )}
        {after?.consensus && (
          <span className="max-sm:sr-only">
            <ConsensusLine consensus={after.consensus} />
          </span>
        )}
        {pushNote && <span className="text-caution compact:sr-only">Not on GitHub</span>}
      </output>
      {!step && current?.isAboutLoop && (
        <Link href={withQuery("/practice", { returnTo })} className="link py-1">
          New to Go's loops? Try a practice round
        </Link>
      )}
      {!step && current && !current.isAboutLoop && showsNames(current) && (
        <span className="text-muted">Choose any name in the code to open its definition.</span>
      )}
      {step && (after?.results || awaitsResults(step)) && (
        <KeyButton shortcut="v" onPress={() => open(step)}>
          {after
            ? describeResults(after, counted?.key === step.key ? counted.comments : undefined)
            : "Results"}
        </KeyButton>
      )}
      {step && (
        <KeyButton shortcut="u" onPress={onUndo}>
          Undo
        </KeyButton>
      )}
      <span className="flex-1" />
      {children}
      {votes > 0 && (
        <span className="text-muted compact:hidden">{`${countOf(votes, "vote")} this sitting`}</span>
      )}
      {step?.key === openedKey && (
        <Dialog title={placeOf(step.view)} onClose={() => setOpenedKey(null)}>
          {after ? (
            <PreviousResults view={after} onCount={(comments) => setCounted({ key: step.key, comments })} />
          ) : (
            <Pending
              what="the results"
              problem={hasFailed ? "Your vote is saved." : null}
              retry={() => open(step)}
            />
          )}
        </Dialog>
      )}
    </section>
  );
}

function PreviousResults({ view, onCount }: { view: FindingView; onCount: (comments: number) => void }) {
  return (
    <div className="flex flex-col gap-4 p-4 text-sm whitespace-normal">
      <OwnVoteNote view={view} />
      <ResultsList view={view} />
      {view.results && <Thread view={view} onCount={onCount} />}
      {view.copies.count > 0 && <CopiesList view={view} />}
      <Link href={findingPath(view.slug, view.id, view.branch)} className="link self-start py-0.5">
        Open this finding
      </Link>
    </div>
  );
}

const describeResults = ({ results, copies }: FindingView, comments = results?.commentCount ?? 0): string =>
  countOf(results?.votes.length ?? 0, "vote") +
  (comments > 0 ? `, ${countOf(comments, "comment")}` : "") +
  (copies.count > 0 ? `, ${countOf(copies.count, "copy", "copies")}` : "");

function describeStep({ view, choice, isSaved, isStale }: Step, wording: Wording): string {
  const place = placeOf(view);
  if (isStale) return `Not counted: the code of ${place} changed while you read it.`;
  const done = isVote(choice)
    ? `You voted ${wording[choice.verdict].name} on`
    : choice.cannotTell
      ? "You could not tell"
      : "You skipped";
  return `${done} ${place}.${isSaved ? "" : " Saving…"}`;
}
