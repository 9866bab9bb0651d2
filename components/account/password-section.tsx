import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/fields";
import { formatTime } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { FRESH_LINK_MINUTES } from "@/lib/accounts/password-rules";
import type { PasswordState } from "@/lib/accounts/passwords";
import { NewPasswordFields, UsernameField } from "./password-fields";

export const linkSource = (isOwner: boolean): string =>
  isOwner ? "“vetboard login-link” on the server" : "the site's owner";

export function PasswordSection({ password, save }: { password: PasswordState; save: FormAction }) {
  const { name, isOwner, setAt, needsPresent } = password;
  const state = setAt
    ? `It was set ${formatTime(setAt)}.`
    : `You have none, so signing in again would need a link from ${linkSource(isOwner)}.`;
  return (
    <Section title="Password" lead={`${state} Saving one signs you out everywhere else.`}>
      <ActionForm action={save} submit={setAt ? "Change the password" : "Set the password"}>
        {/* The key empties the fields once the password is stored. */}
        <div key={setAt?.getTime()} className="flex max-w-sm flex-col gap-3">
          <UsernameField name={name} />
          {needsPresent && (
            <TextField
              label="Present password"
              hint={`Forgotten it? Sign in with a link from ${linkSource(isOwner)}. For ${FRESH_LINK_MINUTES} minutes it is then not asked for.`}
              name="present"
              type="password"
              autoComplete="current-password"
              required
            />
          )}
          <NewPasswordFields />
        </div>
      </ActionForm>
    </Section>
  );
}
