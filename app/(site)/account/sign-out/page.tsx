import { redirect } from "next/navigation";
import { load } from "@/app/_support/load";
import { savePasswordAndSignOut, signOut } from "@/app/(site)/sign-in/actions";
import { NewPasswordFields, UsernameField } from "@/components/account/password-fields";
import { linkSource } from "@/components/account/password-section";
import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { Page, Section } from "@/components/ui/page";
import { viewPassword } from "@/lib/accounts/passwords";

export const metadata = { title: "Sign out" };

export default async function SignOutPage() {
  const password = await load(viewPassword);
  if (!password || password.setAt) redirect("/account");
  return (
    <Page
      title="Set a password before you go?"
      lead={`Without one, signing in again needs a link from ${linkSource(password.isOwner)}.`}
      width="narrow"
    >
      <Section
        title="Password"
        lead={<span className="wrap-anywhere">{`You will sign in with the name “${password.name}”.`}</span>}
      >
        <ActionForm action={savePasswordAndSignOut} submit="Set it and sign out" isPrimary>
          <UsernameField name={password.name} />
          <NewPasswordFields />
        </ActionForm>
      </Section>
      <div className="flex flex-wrap items-start gap-2">
        <ActionForm action={signOut} hidden={{ anyway: "true" }} submit="Sign out without one" />
        <Link href="/account" className="button button-quiet">
          Stay signed in
        </Link>
      </div>
    </Page>
  );
}
