import { KeyRound, Unlink } from "lucide-react";
import type { PageProps } from "@/app/_support/load";
import { signInWithLink } from "@/app/(site)/sign-in/actions";
import { LongLabel } from "@/components/account/long-label";
import { ActionForm } from "@/components/ui/action-form";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { describeLoginLink } from "@/lib/accounts/login-links";

export const metadata = { title: "Sign in" };

export default async function LoginLinkPage({ params }: PageProps<"secret">) {
  const { secret } = await params;
  const link = await describeLoginLink(secret);
  return link === null ? (
    <EmptyState icon={Unlink} title="This link has expired or was already used" isPage>
      <p>
        Ask the site's owner for a new one. The owner's own comes from <code>vetboard login-link</code> on the
        server.
      </p>
      <Link href="/sign-in" className="button">
        Sign in another way
      </Link>
    </EmptyState>
  ) : (
    <EmptyState icon={KeyRound} title="Welcome to Vetboard" isPage>
      <p>This link signs you in once, and then stops working.</p>
      <ActionForm
        action={signInWithLink}
        hidden={{ secret }}
        submit={<LongLabel>{`Sign in as ${link.name}`}</LongLabel>}
        isPrimary
      />
      {link.mayHavePassword && (
        <ActionForm
          action={signInWithLink}
          hidden={{ secret, returnTo: "/account" }}
          submit="Sign in and choose a password"
        />
      )}
    </EmptyState>
  );
}
