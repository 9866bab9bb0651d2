import { IntervalBar } from "@/components/report/charts/interval-bar";
import { formatRange, formatShare } from "@/components/report/format";
import { BigNumber } from "@/components/report/parts";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { countOf, formatCount, formatPlace } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Page, Section } from "@/components/ui/page";
import { findingPath } from "@/components/ui/paths";
import { ReviewerName } from "@/components/ui/reviewer-name";
import { VerdictBadge } from "@/components/ui/verdict";
import type { ReviewerPage } from "@/lib/report/view-reviewer";
import { formatPoints, PERIOD_NAMES } from "./format";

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
          <Disagreements slug={slug} disagreements={own.disagreements} />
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
    "Cast after the answer": votes - pending - judged,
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

type DisagreementsProps = { slug: string } & Pick<NonNullable<ReviewerPage["own"]>, "disagreements">;

function Disagreements({ slug, disagreements }: DisagreementsProps) {
  const lead =
    disagreements.length > 0
      ? "Only you see this list. Open a finding to read the experts' reasons."
      : "Nowhere so far. Only you see this list.";
  return (
    <Section title="Where experts disagree with you" lead={lead}>
      {disagreements.length > 0 && (
        <ul>
          {disagreements.map((finding) => (
            <li
              key={finding.id}
              className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1 border-t py-2 last:pb-0"
            >
              <Link href={findingPath(slug, finding.id)} className="link wrap-anywhere">
                {formatPlace(finding)}
              </Link>
              <span className="text-muted">
                You said <VerdictBadge verdict={finding.own} />, experts{" "}
                <VerdictBadge verdict={finding.experts} />
              </span>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
