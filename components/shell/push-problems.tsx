import { useEffect } from "react";
import { useOwnPushes } from "@/components/review/use-own-pushes";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Banner } from "@/components/ui/banner";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { onChange } from "@/components/ui/outdated-pages";
import { findingPath } from "@/components/ui/paths";
import { request } from "@/components/ui/request";
import { useAddress } from "@/components/ui/use-address";
import type { Voter } from "@/lib/accounts/voter";

/** Says which of the voter's votes GitHub has not taken, until it has. */
export function PushProblems({ voter, signIn }: { voter: Voter; signIn: FormAction }) {
  const { data, mutate } = useOwnPushes(voter);
  const returnTo = useAddress();
  useEffect(() => onChange(() => void mutate()), [mutate]);

  async function retry() {
    // If this fails too, the banner simply stays.
    await request("POST", "/api/ui/pushes/retry", { voter }).catch(() => null);
    await mutate();
  }

  return data?.problems.map(({ code, count, cause, remedy, needsSignIn, example }) => (
    <Banner
      key={code}
      tone="caution"
      title={`${countOf(count, "vote has", "votes have")} not reached GitHub.`}
      detail={`${cause} ${remedy}`}
    >
      {example && (
        <Link href={findingPath(example.slug, example.id)} className="button button-quiet">
          {count === 1 ? "Show the finding" : "Show one"}
        </Link>
      )}
      {needsSignIn ? (
        <ActionForm action={signIn} hidden={{ returnTo }} submit="Sign in with GitHub again" />
      ) : (
        <button type="button" className="button" onClick={retry}>
          Try now
        </button>
      )}
    </Banner>
  ));
}
