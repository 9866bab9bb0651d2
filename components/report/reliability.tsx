import { countOf, formatCount } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { VERDICTS } from "@/lib/finding/verdict";
import { CalibrationChart } from "./charts/calibration-chart";
import { Count, type ReportProps } from "./count";
import { formatRange, formatShare } from "./format";
import { NotYet, needsText } from "./not-yet";
import { BigNumber, NUMBERS, Topic, VerdictColumns } from "./parts";

const COLUMNS = "grid gap-x-10 gap-y-5 md:grid-cols-2 print:grid-cols-2";

export function Reliability(props: ReportProps) {
  return (
    <Section title="How far the verdicts can be trusted">
      <Topic title="Confidence against the audit">
        <Calibration {...props} />
      </Topic>
      <div className={`${COLUMNS} mt-1 border-t pt-4`}>
        <Topic title="Agreement between reviewers">
          <Agreement {...props} />
        </Topic>
        <Topic title="Vetboard's reading against people's verdicts">
          <Reading {...props} />
        </Topic>
      </div>
    </Section>
  );
}

function Calibration({ report: { calibration, audit, lists }, slug }: ReportProps) {
  if (!calibration.available) {
    return (
      <NotYet>{`Confidence is not yet calibrated. That needs ${needsText(calibration)} on which the crowd has voted too.`}</NotYet>
    );
  }
  return (
    <div className={COLUMNS}>
      <CalibrationChart bins={calibration.bins} />
      <div className="flex flex-col gap-2">
        <p className="text-muted">
          {"On the "}
          <Count figure={audit.answered} slug={slug}>
            audited findings
          </Count>
          {`, the crowd's confidence was on average ${countOf(Math.round(calibration.meanGap * 100), "point")} away from how often it was right.`}
        </p>
        <table className={`${NUMBERS} [&_tr>*]:py-1.5`}>
          <thead>
            <tr>
              <th>Confidence</th>
              <th>Findings</th>
              <th>Right</th>
              <th>95% interval</th>
            </tr>
          </thead>
          <tbody>
            {calibration.bins.map(({ from, to, calls, accuracy }, index) => (
              <tr key={from}>
                <th scope="row">
                  {from === 0
                    ? `Under ${formatShare(to)}`
                    : formatRange({ estimate: from, low: from, high: to })}
                </th>
                <td>
                  <Count figure={lists?.bins[index] ?? calls} slug={slug} />
                </td>
                <td>{formatShare(accuracy.estimate)}</td>
                <td className="text-muted">{formatRange(accuracy)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

function Agreement({ report: { agreement, lists }, slug }: ReportProps) {
  if (!agreement.available) return <NotYet>{`Krippendorff's alpha needs ${needsText(agreement)}.`}</NotYet>;
  return (
    <>
      <BigNumber value={agreement.alpha.toFixed(2)}>Krippendorff's alpha</BigNumber>
      <p className="text-muted">
        {`From ${countOf(agreement.votes, "vote")} on the `}
        <Count figure={lists?.agreement ?? agreement.items} slug={slug} noun="finding" /> that have two or
        more. At 1 everyone agrees, and at 0 they agree no more than chance would have them.
      </p>
      <p className="text-muted">
        It counts every vote alike. A verdict weighs each vote by its reviewer's record, and asks again while
        in doubt.
      </p>
    </>
  );
}

const READINGS = { bug: "Reads as a bug", mitigated: "Reads as mitigated", unsure: "Unsure" } as const;

function Reading({ report: { reading }, slug }: ReportProps) {
  const { rows, read, decided, unread, agreement } = reading;
  if (read === 0 && reading.notApplicable > 0) {
    return <p className="text-muted">The reading is about Go loops, and none of the settled findings is.</p>;
  }
  if (read === 0) return <NotYet>The comparison needs a settled finding.</NotYet>;
  return (
    <>
      {agreement ? (
        <BigNumber value={formatShare(agreement.estimate)}>
          {`agree (${formatRange(agreement)}), of the ${formatCount(decided)} that it decided`}
        </BigNumber>
      ) : (
        <p className="text-muted">The reading has decided none of the settled findings.</p>
      )}
      <table className={`${NUMBERS} [&_tr>*]:py-1.5`}>
        <VerdictColumns corner="People settled on" />
        <tbody>
          {(["bug", "mitigated", "unsure"] as const).map((suggestion) => (
            <tr key={suggestion}>
              <th scope="row">{READINGS[suggestion]}</th>
              {VERDICTS.map((verdict) => (
                <td key={verdict} className={verdict === suggestion ? "font-semibold" : undefined}>
                  <Count figure={rows[suggestion][verdict]} slug={slug} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {unread > 0 && <p className="text-muted">{`Not read yet: ${countOf(unread, "settled finding")}.`}</p>}
    </>
  );
}
