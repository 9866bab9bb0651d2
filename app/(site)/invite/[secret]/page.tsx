import { Unlink } from "lucide-react";
import { currentCaller, type PageProps } from "@/app/_support/load";
import { joinProject, signInWithGithub } from "@/app/(site)/sign-in/actions";
import { GithubSignIn } from "@/components/account/github-sign-in";
import { LongLabel } from "@/components/account/long-label";
import { NewPasswordFields } from "@/components/account/password-fields";
import { ActionForm } from "@/components/ui/action-form";
import { EmptyState } from "@/components/ui/empty-state";
import { TextField } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Page, Section } from "@/components/ui/page";
import { findingsPath, signInPath } from "@/components/ui/paths";
import { ReviewerName } from "@/components/ui/reviewer-name";
import { offersGithubSignIn } from "@/lib/auth/sessions";
import { describeInvitation } from "@/lib/projects/invitations";

export const metadata = { title: "Invitation" };

export default async function InvitationPage({ params }: PageProps<"secret">) {
  const { secret } = await params;
  const caller = await currentCaller();
  const invitation = await describeInvitation(caller, secret);
  if (!invitation) {
    return (
      <EmptyState icon={Unlink} title="This invitation has expired, was revoked or was already used" isPage>
        <p>Ask a maintainer of the project for a new one.</p>
      </EmptyState>
    );
  }
  const { project, role, maker, ownRole } = invitation;
  return (
    <Page
      title={`Join ${project.slug}`}
      lead={
        <>
          An invitation from <ReviewerName {...maker} />, with the role of {role}.
        </>
      }
      width="narrow"
    >
      {ownRole ? (
        <>
          <Notice>{`You already have the role of ${ownRole}, so this invitation stays unused. It works for whoever you send it to.`}</Notice>
          <Link href={findingsPath(project.slug)} className="button self-start">
            Open the project
          </Link>
        </>
      ) : caller.reviewer ? (
        <ActionForm
          action={joinProject}
          hidden={{ secret }}
          submit={<LongLabel>{`Join as ${caller.reviewer.name}`}</LongLabel>}
          isPrimary
        />
      ) : (
        <WaysToJoin secret={secret} />
      )}
    </Page>
  );
}

function WaysToJoin({ secret }: { secret: string }) {
  const returnTo = `/invite/${secret}`;
  return (
    <>
      <Section
        title="With a new local account"
        lead="Your votes stay on this site. A password lets you sign in again, and you can also set it later."
      >
        <ActionForm action={joinProject} hidden={{ secret }} submit="Join" isPrimary>
          <TextField label="Your name" name="name" autoComplete="username" required maxLength={39} />
          <NewPasswordFields isOptional />
        </ActionForm>
      </Section>
      {offersGithubSignIn() && (
        <Section title="With GitHub">
          <GithubSignIn action={signInWithGithub} returnTo={returnTo} />
        </Section>
      )}
      <p>
        Already have an account here?{" "}
        <Link href={signInPath(returnTo)} className="link">
          Use it to join
        </Link>
      </p>
    </>
  );
}
