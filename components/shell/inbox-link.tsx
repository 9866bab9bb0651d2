import { Inbox } from "lucide-react";
import { usePathname } from "next/navigation";
import { useEffect, useRef } from "react";
import { Link } from "@/components/ui/link";
import { refreshUnread, useUnread } from "@/components/ui/use-unread";
import type { Voter } from "@/lib/accounts/voter";

const MOST_COUNTED = 99;

export function InboxLink({ voter }: { voter: Voter }) {
  const unread = useUnread(voter).data?.unread ?? 0;
  // The header outlasts a page, and opening one can read an item or end its being withheld.
  const path = usePathname();
  const counted = useRef(path);
  useEffect(() => {
    if (counted.current !== path) refreshUnread();
    counted.current = path;
  }, [path]);

  return (
    <Link
      href="/inbox"
      title="Inbox"
      aria-label={unread > 0 ? `Inbox, ${unread} unread` : "Inbox"}
      className="button button-quiet gap-1"
    >
      <Inbox size={16} />
      {unread > 0 && (
        <span className="min-w-4 rounded-full bg-accent px-1 text-center text-xs/4 font-medium text-on-accent">
          {unread > MOST_COUNTED ? `${MOST_COUNTED}+` : unread}
        </span>
      )}
    </Link>
  );
}
