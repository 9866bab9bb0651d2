import { Trophy } from "lucide-react";
import { ShareCell } from "@/components/report/charts/interval-bar";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf, formatCount, formatTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { withQuery } from "@/components/ui/paths";
import { ReviewerName } from "@/components/ui/reviewer-name";
import type { BoardRow, Leaderboard } from "@/lib/report/view-leaderboard";
import { formatPoints, PERIOD_NAMES } from "./format";

const LONG_BOARD = 1000;
const MEDALS = 3;

export function Board({ slug, board }: { slug: string; board: Leaderboard }) {
  const { period, items, own, total, hiddenViewerId } = board;
  const path = `/p/${slug}/leaderboard`;
  const rows = own && !items.some((row) => row.reviewerId === own.reviewerId) ? [...items, own] : items;
  return (
    <>
      {hiddenViewerId !== null && (
        <Notice>
          {"You are hidden from the board. "}
          <Link href={`/p/${slug}/reviewers/${hiddenViewerId}`} className="underline">
            See your points
          </Link>
        </Notice>
      )}
      <div className="card overflow-hidden">
        <div className="flex flex-wrap items-center justify-between gap-2 border-b p-3">
          <nav aria-label="Period" className="flex rounded-lg bg-sunken p-0.5">
            {Object.entries(PERIOD_NAMES).map(([key, name]) => (
              <Link
                key={key}
                href={withQuery(path, { period: key })}
                aria-current={key === period ? "page" : undefined}
                className="rounded-md px-3 py-1 text-muted hover:text-ink aria-[current]:bg-surface aria-[current]:font-medium aria-[current]:text-ink aria-[current]:shadow-sm"
              >
                {name}
              </Link>
            ))}
          </nav>
          <p className="text-xs text-muted">{`${countOf(total, "reviewer")}, as of ${formatTime(board.computedAt)}`}</p>
        </div>
        {rows.length === 0 ? (
          <EmptyState
            icon={Trophy}
            title={period === "all" ? "Nobody is on the board yet" : `Nobody is on the board this ${period}`}
          >
            <p>One vote puts you here.</p>
            <Link href={`/p/${slug}/review`} className="button button-primary">
              Start reviewing
            </Link>
          </EmptyState>
        ) : (
          <table className="data-table max-sm:[&_tr>*]:px-1.5 max-sm:[&_tr>:last-child]:pr-3 [&_tr>:nth-child(n+3)]:text-right">
            <thead>
              <tr>
                <th className="w-10 text-center sm:w-14">Rank</th>
                <th>Reviewer</th>
                <th>Points</th>
                <th className="max-sm:hidden">Pending</th>
                <th className="max-sm:hidden">Votes</th>
                <th className="w-30 md:w-68">Accuracy</th>
              </tr>
            </thead>
            <tbody>
              {rows.map((row) => (
                <Row key={row.reviewerId} slug={slug} row={row} isOwn={row.reviewerId === own?.reviewerId} />
              ))}
            </tbody>
          </table>
        )}
        {items.length < Math.min(total, LONG_BOARD) && (
          <p className="border-t p-3 text-center">
            <Link href={withQuery(path, { period, limit: LONG_BOARD })} className="link">
              Show more
            </Link>
          </p>
        )}
      </div>
    </>
  );
}

function Row({ slug, row, isOwn }: { slug: string; row: BoardRow; isOwn: boolean }) {
  const medal =
    row.rank <= MEDALS && row.points > 0 ? "bg-accent font-semibold text-on-accent" : "text-muted";
  const pending = row.pendingPoints > 0 ? `+${formatCount(row.pendingPoints)}` : null;
  return (
    <tr className={isOwn ? "bg-accent-soft" : undefined}>
      <td className="text-center">
        <span className={`inline-block min-w-6 rounded-full leading-6 ${medal}`}>{row.rank}</span>
      </td>
      <th scope="row" className="font-normal">
        <span className="flex flex-wrap items-center gap-x-2">
          <Link href={`/p/${slug}/reviewers/${row.reviewerId}`} className="hover:underline">
            <ReviewerName name={row.reviewer} account={row.account} />
          </Link>
          {row.isExpert && <Badge>expert</Badge>}
          {isOwn && <span className="text-xs font-medium text-accent">you</span>}
        </span>
      </th>
      <td>
        <span className="font-semibold">{formatPoints(row.points)}</span>
        {pending && <span className="block text-xs text-muted sm:hidden">{`${pending} pending`}</span>}
      </td>
      <td className="text-muted max-sm:hidden">{pending ?? "0"}</td>
      <td className="max-sm:hidden">{formatCount(row.votes)}</td>
      <td className="md:pl-6">
        {row.accuracy ? (
          <ShareCell interval={row.accuracy} colour="fill-accent" />
        ) : (
          <span className="text-xs text-muted">not judged yet</span>
        )}
      </td>
    </tr>
  );
}
