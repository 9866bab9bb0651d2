import { Banner } from "@/components/ui/banner";
import { type Stall, useStalls } from "./outbox";

export const UnsavedVotes = () =>
  useStalls().map((stall) => <StallBanner key={stall.outbox.voter.id} {...stall} />);

function StallBanner({ outbox, what, count, cause, needsSignIn }: Stall) {
  const others = count > 1 ? ` (and ${count - 1} more)` : "";
  const remedy = needsSignIn
    ? `Sign in as ${outbox.voter.name} to save it, and keep this tab open.`
    : `Keep this tab open${cause ? ", and it is tried again" : ""}.`;
  return (
    <Banner
      tone="error"
      title={`Not saved yet: ${what}${others}.`}
      detail={`${cause ?? "The server has not answered."} ${remedy}`}
    >
      {needsSignIn && (
        <a href="/sign-in" target="_blank" rel="noopener" className="button">
          Sign in, in a new tab
        </a>
      )}
      {cause && (
        <>
          <button type="button" className="button" onClick={() => outbox.sendWaiting()}>
            Try now
          </button>
          <button type="button" className="button button-quiet" onClick={() => outbox.giveUpFirst()}>
            Discard it
          </button>
        </>
      )}
    </Banner>
  );
}
