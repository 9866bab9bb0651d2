import { loadOrProblem, type PageProps, queryOf } from "@/app/_support/load";
import { InboxList } from "@/components/review/inbox-list";
import { ActionForm } from "@/components/ui/action-form";
import { BadAddress } from "@/components/ui/bad-address";
import { Page } from "@/components/ui/page";
import { viewInbox } from "@/lib/review/inbox";
import { markAllRead } from "./actions";

export const metadata = { title: "Inbox" };

export default async function InboxPage(props: PageProps) {
  const query = await queryOf(props);
  const { data: inbox, problem } = await loadOrProblem((caller) => viewInbox(caller, query));
  const newest = inbox?.unread && inbox.isFirstPage ? inbox.items[0] : undefined;
  return (
    <Page
      title="Inbox"
      lead="Replies, mentions, disputes that you are part of, and rulings against your vote."
      actions={
        newest && <ActionForm action={markAllRead} hidden={{ upTo: newest.id }} submit="Mark all as read" />
      }
    >
      {inbox ? <InboxList inbox={inbox} /> : <BadAddress problem={problem} path="/inbox" />}
    </Page>
  );
}
