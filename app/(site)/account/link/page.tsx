import { load, type PageProps, queryOf } from "@/app/_support/load";
import { LinkOffer } from "@/components/account/link-offer";
import { Link } from "@/components/ui/link";
import { Page } from "@/components/ui/page";
import { returnPath } from "@/lib/accounts/return-path";
import { viewLinkOffer } from "@/lib/sync/link/link-accounts";
import { acceptLink, keepApart } from "./actions";

export const metadata = { title: "Link your accounts" };

export default async function LinkPage(props: PageProps) {
  const returnTo = returnPath((await queryOf(props)).returnTo);
  const offer = await load(viewLinkOffer);
  return offer ? (
    <Page title="Link your accounts?" width="narrow">
      <LinkOffer {...offer} returnTo={returnTo} accept={acceptLink} keepApart={keepApart} />
    </Page>
  ) : (
    <Page title="Nothing is waiting to be linked" width="narrow">
      <Link href={returnTo} className="button self-start">
        Go on
      </Link>
    </Page>
  );
}
