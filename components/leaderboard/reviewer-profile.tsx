import { IntervalBar } from "@/components/report/charts/interval-bar";
import { formatRange, formatShare } from "@/components/report/format";
import { BigNumber } from "@/components/report/parts";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { countOf, formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Page, Section } from "@/components/ui/page";
import { ReviewerName } from "@/components/ui/reviewer-name";
import type { ReviewerPage } from "@/lib/report/view-reviewer";
import { formatPoints, PERIOD_NAMES } from "./format";
import { OwnVotes } from "./own-votes";

type Props = { slug: string; reviewer: ReviewerPage; setHidden: FormAction };

export function ReviewerProfile({
  slug,
  reviewer: { name, account, isExpert, periods, own },
  setHidden,
}: Props) {
  return (
    <Page
      title={<ReviewerName name={name} account={account} />}
      lead={`${isExpert ? "An expert" : "A reviewer"} in ${slug}`}
      actions={
        <Link href={`/p/${slug}/leaderboard`} className="button">
          Back to the leaderboard
        </Link>
      }
    >
      <div className="grid gap-5 md:grid-cols-3">
        {periods.map((period) => (
          <PeriodCard key={period.period} {...period} />
        ))}
      </div>
      {own && (
        <>
          <OwnVotes slug={slug} own={own} />
          <Section
            title={own.isHidden ? "You are hidden" : "You are shown"}
            lead="Hiding takes you off every leaderboard on this site, and closes this page to others. Your votes still count."
          >
            <ActionForm
              action={setHidden}
              submit={own.isHidden ? "Show me on the board" : "Hide me from the board"}
              hidden={{ hidden: String(!own.isHidden) }}
            />
          </Section>
        </>
      )}
    </Page>
  );
}

function PeriodCard({ period, standing, rank, of }: ReviewerPage["periods"][number]) {
  if (!standing) return <Section title={PERIOD_NAMES[period]} lead="No votes." />;
  const { points, pendingPoints, votes, pending, judged, correct, accuracy } = standing;
  const counts = {
    Right: correct,
    Wrong: judged - correct,
    Pending: pending,
    "Not scored": votes - pending - judged,
  };
  return (
    <Section
      title={PERIOD_NAMES[period]}
      lead={`${rank === null ? "" : `Rank ${rank} of ${formatCount(of)}, with `}${countOf(votes, "vote")}`}
    >
      <BigNumber value={formatPoints(points)}>
        {pendingPoints > 0 ? `points, and ${formatCount(pendingPoints)} pending` : "points"}
      </BigNumber>
      <dl className="grid grid-cols-[1fr_auto] gap-y-1 tabular-nums">
        {Object.entries(counts).map(([name, count]) => (
          <div key={name} className="col-span-full grid grid-cols-subgrid">
            <dt className="text-muted">{name}</dt>
            <dd className="text-right">{formatCount(count)}</dd>
          </div>
        ))}
      </dl>
      {accuracy && (
        <div className="flex flex-col gap-1 border-t pt-3">
          <p>
            {`${formatShare(accuracy.estimate)} right`}
            <span className="text-muted">{`, likely ${formatRange(accuracy)}`}</span>
          </p>
          <IntervalBar interval={accuracy} colour="fill-accent" />
        </div>
      )}
    </Section>
  );
}
