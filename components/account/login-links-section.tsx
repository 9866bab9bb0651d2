import type { FormAction } from "@/components/ui/action-form";
import { SelectField } from "@/components/ui/fields";
import { formatTime } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import type { LoginLinks } from "@/lib/accounts/login-links";
import { RevocableList } from "./revocable-list";
import { SecretForm } from "./secret-form";

type Props = { links: LoginLinks; create: FormAction; revoke: FormAction };

export function LoginLinksSection({ links: { accounts, unused }, create, revoke }: Props) {
  return (
    <Section
      id="sign-in-links"
      title="Sign-in links"
      lead="For a local member who is locked out. A link works once, within 24 hours. Whoever opens it has the account in all its projects, and can replace its password."
    >
      {accounts.length === 0 ? (
        <p className="text-muted">Yours is the only local account. An invitation makes another.</p>
      ) : (
        <SecretForm ids={unused.map(({ id }) => id)} action={create} submit="Make a sign-in link" isInline>
          <SelectField
            label="Account"
            name="account"
            options={Object.fromEntries(accounts.map((name) => [name, name]))}
          />
        </SecretForm>
      )}
      <RevocableList
        label="Unused sign-in links"
        items={unused}
        revoke={revoke}
        hidden={({ reviewerId }) => ({ reviewerId })}
      >
        {({ reviewer, expiresAt }) => `Unused link for ${reviewer.name}, good until ${formatTime(expiresAt)}`}
      </RevocableList>
    </Section>
  );
}
