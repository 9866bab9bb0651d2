import { Unlink } from "lucide-react";
import { currentCaller, type PageProps } from "@/app/_support/load";
import { joinProject, signInWithGithub } from "@/app/(site)/sign-in/actions";
import { GithubSignIn } from "@/components/account/github-sign-in";
import { ActionForm } from "@/components/ui/action-form";
import { EmptyState } from "@/components/ui/empty-state";
import { TextField } from "@/components/ui/fields";
import { Page, Section } from "@/components/ui/page";
import { offersGithubSignIn } from "@/lib/auth/sessions";
import { describeInvitation } from "@/lib/projects/invitations";

export const metadata = { title: "Invitation" };

export default async function InvitationPage({ params }: PageProps<"secret">) {
  const { secret } = await params;
  const invitation = await describeInvitation(secret);
  if (!invitation) {
    return (
      <EmptyState icon={Unlink} title="This invitation has expired or was already used" isPage>
        <p>Ask a maintainer of the project for a new one.</p>
      </EmptyState>
    );
  }
  const { reviewer } = await currentCaller();
  return (
    <Page
      title={`Join ${invitation.slug}`}
      lead={`You are invited, with the role of ${invitation.role}.`}
      width="narrow"
    >
      {reviewer ? (
        <ActionForm action={joinProject} hidden={{ secret }} submit={`Join as ${reviewer.name}`} isPrimary />
      ) : (
        <Section title="With a local account" lead="Your votes stay on this site.">
          <ActionForm action={joinProject} hidden={{ secret }} submit="Join" isPrimary isInline>
            <TextField label="Your name" name="name" required maxLength={39} />
          </ActionForm>
        </Section>
      )}
      {!reviewer && offersGithubSignIn() && (
        <Section title="With GitHub">
          <GithubSignIn action={signInWithGithub} returnTo={`/invite/${secret}`} />
        </Section>
      )}
    </Page>
  );
}
