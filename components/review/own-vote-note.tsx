import { SignInLink } from "@/components/ui/sign-in-link";
import { useWording } from "@/components/ui/wording";
import type { FindingView } from "@/lib/review/view-finding";
import { usePushNote } from "./use-own-pushes";

/** What the reviewer should know about their own answer to this finding. */
export function OwnVoteNote({ view }: { view: FindingView }) {
  const { own, voter, cannotTell } = view;
  const wording = useWording();
  const pushNote = usePushNote(view);
  const warning = view.hasOlderCode
    ? "The code has changed since this branch's last run, so a vote on what you see here would not count."
    : own?.isStale
      ? "The code has changed since you saw it, so your vote does not count. Confirm it, or vote again."
      : own?.holdsTwoVerdicts
        ? "You hold more than one verdict on GitHub, so none counts. Choose one."
        : pushNote;
  const remark = cannotTell
    ? "You said that you cannot tell. A vote ends that."
    : own?.scoredVerdict && `Your first vote, ${wording[own.scoredVerdict].name}, is the one that is scored.`;
  if (!warning && !remark) return null;
  return (
    <p className="text-xs text-muted">
      {warning && <span className="text-caution">{`${warning} `}</span>}
      {warning && warning === pushNote && voter?.mayLinkGithub && (
        <>
          <SignInLink className="link">Sign in with GitHub to link the accounts.</SignInLink>{" "}
        </>
      )}
      {remark}
    </p>
  );
}
