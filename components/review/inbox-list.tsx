"use client";

import { AtSign, Gavel, InboxIcon, Reply, Swords } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent } from "react";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { formatTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { findingPath, withQuery } from "@/components/ui/paths";
import { ReviewerName } from "@/components/ui/reviewer-name";
import { useUnread } from "@/components/ui/use-unread";
import type { Inbox } from "@/lib/review/inbox";

type Item = Inbox["items"][number];

const ICONS = { reply: Reply, mention: AtSign, dispute: Swords, ruling: Gavel };

export function InboxList({ inbox }: { inbox: Inbox }) {
  useSameCount(inbox);
  const { items, olderThan, isFirstPage } = inbox;
  return (
    <>
      {items.length === 0 ? (
        <EmptyState icon={InboxIcon} title={isFirstPage ? "Nothing for you yet" : "Nothing older"} />
      ) : (
        <ol aria-label="Inbox" className="card divide-y">
          {items.map((item) => (
            <InboxRow key={item.id} item={item} />
          ))}
        </ol>
      )}
      <div className="flex justify-end gap-2 empty:hidden">
        {!isFirstPage && (
          <Link href="/inbox" className="button">
            Newest
          </Link>
        )}
        {olderThan && (
          <Link href={`?before=${olderThan}`} className="button">
            Older
          </Link>
        )}
      </div>
    </>
  );
}

/** The header's count and the list agree. Back shows the list as it was, and either may hear of news first. */
function useSameCount({ voter, unread }: Inbox): void {
  const router = useRouter();
  const { data, mutate } = useUnread(voter);
  const compare = useEffectEvent(async () => {
    const now = await mutate();
    if (now && now.unread !== unread) router.refresh();
  });
  useEffect(() => void compare(), [unread, data?.unread]);
}

function InboxRow({ item }: { item: Item }) {
  const { kind, slug, findingId, commentId, place, quote, isWithheld, isRead, createdAt } = item;
  const Icon = ICONS[kind];
  return (
    <li className="flex gap-3 px-4 py-3">
      <Icon size={16} className={`mt-0.5 shrink-0 ${isRead ? "text-muted" : "text-accent"}`} />
      <div className="flex min-w-0 flex-1 flex-col gap-1 wrap-anywhere">
        <p>
          <Event item={item} />
          {" on "}
          <Link
            href={withQuery(findingPath(slug, findingId), { comment: commentId ?? undefined })}
            className="link"
          >
            {place}
          </Link>{" "}
          {!isRead && <Badge tone="accent">New</Badge>}
        </p>
        {quote && <blockquote className="border-l-2 pl-3 text-muted">{quote}</blockquote>}
        {isWithheld && (
          <p className="text-muted italic">The comment is hidden until you vote on the finding.</p>
        )}
        <p className="text-xs text-muted">{`${slug}, ${formatTime(createdAt)}`}</p>
      </div>
    </li>
  );
}

function Event({ item: { kind, person, verdictName } }: { item: Item }) {
  if (kind === "dispute") return "You and another expert disagree";
  const deeds = {
    reply: "replied",
    mention: "mentioned you",
    ruling: `ruled ${verdictName}, against your vote,`,
  };
  return (
    <>
      {person ? <ReviewerName {...person} /> : "A maintainer"} {deeds[kind]}
    </>
  );
}
