import { currentCaller, type PageProps, queryOf } from "@/app/_support/load";
import { GithubSignIn } from "@/components/account/github-sign-in";
import { Notice } from "@/components/ui/notice";
import { Page, Section } from "@/components/ui/page";
import { returnPath } from "@/lib/accounts/return-path";
import { offersGithubSignIn } from "@/lib/auth/sessions";
import { signInWithGithub } from "./actions";

export const metadata = { title: "Sign in" };

export default async function SignInPage(props: PageProps) {
  const { returnTo, error } = await queryOf(props);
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
      {offersGithubSignIn() && (
        <Section title="With GitHub" lead={linking}>
          <GithubSignIn action={signInWithGithub} returnTo={returnPath(returnTo)} />
        </Section>
      )}
      <Section
        title="With a link"
        lead="A local account needs no GitHub account, and its votes stay on this site."
      >
        <p>New here? Ask a maintainer of the project for an invitation link.</p>
        <p>
          Already have an account, or run this site?{" "}
          <code className="rounded bg-sunken px-1 whitespace-nowrap">vetboard login-link [NAME]</code> on the
          server prints a link that signs you in.
        </p>
      </Section>
    </Page>
  );
}
