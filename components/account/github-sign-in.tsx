import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import { VERDICT_EMOJI, VERDICTS } from "@/lib/finding/verdict";
import { USUAL_WORDING } from "@/lib/finding/wording";

const REACTIONS = VERDICTS.map((verdict) => `${VERDICT_EMOJI[verdict]} ${USUAL_WORDING[verdict].name}`).join(
  ", ",
);

/** Says what the permission is for before GitHub asks for it. */
export function GithubSignIn({ action, returnTo }: { action: FormAction; returnTo: string }) {
  return (
    <ActionForm action={action} hidden={{ returnTo }} submit="Sign in with GitHub" isPrimary>
      <Notice>
        <strong className="font-semibold">Your votes become public reactions</strong> on the finding's GitHub
        issue, under your login: {REACTIONS}.
      </Notice>
      <p className="text-muted">
        GitHub has no permission for reactions alone, so it will ask for a wider one. Vetboard uses it only to
        learn your login and to set your reactions.
      </p>
    </ActionForm>
  );
}
