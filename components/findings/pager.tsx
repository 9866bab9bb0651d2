import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import type { FindingsPage } from "@/lib/review/list-findings";

type Props = { page: FindingsPage; pathAt(cursor: string | null): string };

export function Pager({ page: { items, passed, total, previousCursor, nextCursor, query }, pathAt }: Props) {
  if (!query.cursor && !nextCursor) return null;
  const last = passed + items.length;
  return (
    <nav aria-label="Pages" className="flex flex-wrap items-center gap-2">
      {previousCursor && (
        <Link href={pathAt(null)} className="button max-sm:hidden">
          First page
        </Link>
      )}
      {query.cursor && (
        <Link href={pathAt(previousCursor)} rel="prev" className="button">
          Previous page
        </Link>
      )}
      <span className="flex-1 text-center text-muted tabular-nums">
        {items.length > 0 &&
          `${formatCount(passed + 1)}–${formatCount(last)} of ${formatCount(Math.max(total, last))}`}
      </span>
      {nextCursor && (
        <Link href={pathAt(nextCursor)} rel="next" className="button">
          Next page
        </Link>
      )}
    </nav>
  );
}
