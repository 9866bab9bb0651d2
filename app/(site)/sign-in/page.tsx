import { currentCaller, type PageProps, queryOf } from "@/app/_support/load";
import { GithubSignIn } from "@/components/account/github-sign-in";
import { PasswordSignIn } from "@/components/account/password-sign-in";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Page, Section } from "@/components/ui/page";
import { returnPath } from "@/lib/accounts/return-path";
import { offersGithubSignIn } from "@/lib/auth/sessions";
import { signInWithGithub, signInWithPassword } from "./actions";

export const metadata = { title: "Sign in" };

export default async function SignInPage(props: PageProps) {
  const { error, ...query } = await queryOf(props);
  const returnTo = returnPath(query.returnTo);
  const { reviewer } = await currentCaller();
  const linking =
    reviewer?.githubId === null && `Afterwards you can link it to your local account, ${reviewer.name}.`;
  return (
    <Page title="Sign in" width="narrow">
      {error && (
        <Notice kind="error">
          {error === "access_denied"
            ? "You did not give the permission, so you are not signed in."
            : "Signing in with GitHub did not finish. Try again."}
        </Notice>
      )}
      {reviewer && (
        <Notice>
          {`You are signed in as ${reviewer.name}. `}
          <Link href={returnTo} className="underline">
            Go on with that account
          </Link>
        </Notice>
      )}
      {offersGithubSignIn() && (
        <Section title="With GitHub" lead={linking}>
          <GithubSignIn action={signInWithGithub} returnTo={returnTo} />
        </Section>
      )}
      <Section title="With a password" lead="For a local account, whose votes stay on this site.">
        <PasswordSignIn action={signInWithPassword} returnTo={returnTo} />
      </Section>
      <Section title="With a link">
        <p>No password, or forgotten it? Ask the site's owner for a sign-in link.</p>
        <p>New here? Ask a maintainer of the project for an invitation link.</p>
        <p>
          Are you the owner?{" "}
          <code className="rounded bg-sunken px-1 whitespace-nowrap">vetboard login-link</code> on the server
          prints your link.
        </p>
      </Section>
    </Page>
  );
}
