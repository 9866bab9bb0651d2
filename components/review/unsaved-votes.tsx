import { CircleAlert } from "lucide-react";
import { giveUpFirst, sendWaiting, useStall } from "./outbox";

export function UnsavedVotes() {
  const stall = useStall();
  if (!stall) return null;
  const others = stall.count > 1 ? ` (and ${stall.count - 1} more)` : "";
  return (
    <div
      role="alert"
      className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1 border-b bg-bug-soft px-3 py-1.5"
    >
      <CircleAlert size={16} className="text-bug" />
      <p className="min-w-0 flex-1 basis-64 wrap-anywhere">
        <strong className="font-semibold text-bug">{`Not saved yet: ${stall.what}${others}.`}</strong>
        {` ${stall.cause} Keep this tab open, and it is tried again.`}
      </p>
      {stall.needsSignIn && (
        <a href="/sign-in" target="_blank" rel="noopener" className="button">
          Sign in, in a new tab
        </a>
      )}
      <button type="button" className="button" onClick={sendWaiting}>
        Try now
      </button>
      <button type="button" className="button button-quiet" onClick={giveUpFirst}>
        Discard it
      </button>
    </div>
  );
}
