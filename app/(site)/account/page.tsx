import { load } from "@/app/_support/load";
import { signOut } from "@/app/(site)/sign-in/actions";
import { LoginLinksSection } from "@/components/account/login-links-section";
import { PasswordSection } from "@/components/account/password-section";
import { TokensSection } from "@/components/account/tokens-section";
import { ActionForm } from "@/components/ui/action-form";
import { Checkbox, TextField } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { Page, Section } from "@/components/ui/page";
import { ReviewerName } from "@/components/ui/reviewer-name";
import { viewLoginLinks } from "@/lib/accounts/login-links";
import { viewAccount } from "@/lib/accounts/own-account";
import { viewPassword } from "@/lib/accounts/passwords";
import { offersGithubSignIn } from "@/lib/auth/sessions";
import {
  createSignInLink,
  createToken,
  deleteOwnAccount,
  revokeSignInLink,
  revokeToken,
  saveBoardVisibility,
  savePassword,
} from "./actions";

export const metadata = { title: "Account" };

export default async function AccountPage() {
  const account = await load(viewAccount);
  const password = await load(viewPassword);
  const links = await load(viewLoginLinks);
  return (
    <Page
      title={<ReviewerName name={account.name} account={account.account} />}
      lead={
        account.account === "github" ? (
          "Your votes are also your reactions on GitHub."
        ) : (
          <>
            Your votes stay on this site.{" "}
            {offersGithubSignIn() && (
              <Link href="/sign-in?returnTo=/account" className="link">
                Link a GitHub account
              </Link>
            )}
          </>
        )
      }
      actions={<ActionForm action={signOut} submit="Sign out" />}
    >
      {password && <PasswordSection password={password} save={savePassword} />}
      {links && <LoginLinksSection links={links} create={createSignInLink} revoke={revokeSignInLink} />}
      <Section title="Leaderboard">
        <ActionForm action={saveBoardVisibility} submit="Save" isInline>
          <Checkbox
            name="hidden"
            label="Hide me from every leaderboard"
            defaultChecked={account.hidesFromBoard}
          />
        </ActionForm>
      </Section>
      <TokensSection account={account} create={createToken} revoke={revokeToken} />
      <Section
        title="Your data"
        lead="Your memberships, votes, comments, rulings and standing rules, as JSON."
      >
        <a href="/api/ui/account" className="button self-start" download>
          Download my data
        </a>
      </Section>
      {!account.isOwner && (
        <Section
          title="Delete the account"
          lead={`Your name, comments and reasons are removed. Your verdicts stay, anonymous.${account.account === "github" ? " Your reactions on GitHub are left alone, and signing in again would claim the votes again." : ""}`}
        >
          <ActionForm action={deleteOwnAccount} submit="Delete my account" isInline>
            <TextField
              label={<span className="wrap-anywhere">{`Type “${account.name}” to confirm`}</span>}
              name="name"
              required
            />
          </ActionForm>
        </Section>
      )}
    </Page>
  );
}
