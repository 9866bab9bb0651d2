import { countOf, formatCount } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { STATUS_TEXT } from "@/lib/finding/status";
import { VERDICTS } from "@/lib/finding/verdict";
import { USUAL_WORDING } from "@/lib/finding/wording";
import { StackedBar, Swatch } from "./charts/stacked-bar";
import { TimeChart } from "./charts/time-chart";
import { Count, type ReportProps } from "./count";
import { formatShare } from "./format";
import { NotYet, needsText } from "./not-yet";
import { BigNumber, Folded, NUMBERS, Topic } from "./parts";

const PRINTED_ROWS = 8;
const UNSETTLED = ["disputed", "contested", "open", "unreviewed"] as const;
const COLOURS = {
  bug: "fill-bug",
  mitigated: "fill-mitigated",
  desirable: "fill-desirable",
  disputed: "fill-caution",
  contested: "fill-caution/50",
  open: "fill-strong-line",
  unreviewed: "fill-line",
  ruledOut: "fill-accent/40",
};

export function Progress({ report, slug }: ReportProps) {
  const { points, votes, reviewers, votesNeeded } = report.progress;
  const latest = points.at(-1);
  const ruledOut = report.standingRules?.leftOutOfProgress;
  return (
    <Section
      title="Progress"
      lead={votes > 0 && `${countOf(votes, "vote")} from ${countOf(reviewers, "reviewer")}.`}
    >
      <div className="grid gap-x-10 gap-y-5 md:grid-cols-[2fr_3fr] print:grid-cols-[2fr_3fr]">
        <Standing report={report} slug={slug} />
        <div className="flex min-w-0 flex-col gap-4">
          <Topic title="Over time">
            {latest ? (
              <TimeChart
                label={`Findings over time. By ${latest.date}, ${latest.reviewed} have a vote and ${latest.settled} are settled.`}
                points={points}
                dashed={{ of: "reviewed", name: "With a vote", colour: "muted" }}
                filled={{ of: "settled", name: "Settled", colour: "accent" }}
              />
            ) : (
              <NotYet>The chart starts with the first vote.</NotYet>
            )}
          </Topic>
          <Topic title="Votes still needed">
            {votesNeeded.available ? (
              <BigNumber value={formatCount(votesNeeded.votes)}>
                {votesNeeded.votes > 0
                  ? "or so, if the rest go like those so far"
                  : "as the crowd has nothing left to do"}
              </BigNumber>
            ) : (
              <NotYet>{`A forecast of votes needs ${needsText(votesNeeded)}.`}</NotYet>
            )}
            {ruledOut && ruledOut.count > 0 && (
              <p className="text-muted">
                {"Standing rules leave out "}
                <Count figure={ruledOut} slug={slug} noun="finding" />.
              </p>
            )}
          </Topic>
        </div>
      </div>
      {points.length > 0 && <ProgressTable report={report} slug={slug} />}
    </Section>
  );
}

function Standing({ report, slug }: ReportProps) {
  const { verdicts, statuses, scope, standingRules, wording = USUAL_WORDING } = report;
  const ruledOut = standingRules?.leftOutOfProgress;
  const rows = [
    ...VERDICTS.map((key) => ({ name: wording[key].name, colour: COLOURS[key], ...verdicts[key] })),
    ...(ruledOut?.count ? [{ name: "Left to a standing rule", colour: COLOURS.ruledOut, ...ruledOut }] : []),
    ...UNSETTLED.map((key) => ({ name: STATUS_TEXT[key].name, colour: COLOURS[key], ...statuses[key] })),
  ];
  return (
    <Topic title="Where the findings stand">
      <StackedBar label="Findings by verdict or status, as in the table below" segments={rows} />
      <table className={`${NUMBERS} [&_tr>*]:py-1.5`}>
        <thead>
          <tr>
            <th>Verdict or status</th>
            <th>Findings</th>
            <th>Share</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.colour}>
              <th scope="row">
                <Swatch colour={row.colour} />
                {row.name}
              </th>
              <td>
                <Count figure={row} slug={slug} />
              </td>
              <td className="text-muted">{formatShare(row.count / scope.findings.count)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="text-muted">
        {"Settled by experts: "}
        <Count figure={statuses.expert} slug={slug} />
        {". By the crowd: "}
        <Count figure={statuses.crowd} slug={slug} />.
      </p>
    </Topic>
  );
}

function ProgressTable({ report: { progress, lists }, slug }: ReportProps) {
  const rows = progress.points.map((point, index) => ({ ...point, ...lists?.history[index] }));
  const printedEvery = Math.ceil(rows.length / PRINTED_ROWS);
  return (
    <Folded summary="Progress over time, as a table">
      <table className={`${NUMBERS} [&_tr>*]:py-1 print:text-xs print:[&_tr>*]:py-0`}>
        <thead>
          <tr>
            <th>By the end of</th>
            <th>Votes</th>
            <th>With a vote</th>
            <th>Settled</th>
          </tr>
        </thead>
        <tbody>
          {rows.toReversed().map(({ date, votes, reviewed, settled }, index) => (
            <tr key={date} className={index % printedEvery === 0 ? undefined : "print:hidden"}>
              <th scope="row">{date}</th>
              <td>{formatCount(votes)}</td>
              <td>
                <Count figure={reviewed} slug={slug} />
              </td>
              <td>
                <Count figure={settled} slug={slug} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Folded>
  );
}
