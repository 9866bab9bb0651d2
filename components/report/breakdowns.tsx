import { valueText } from "@/components/findings/facet-text";
import { countOf } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { VERDICTS, type Verdict } from "@/lib/finding/verdict";
import type { Breakdown, Dimension } from "@/lib/report/compute/breakdowns";
import { ShareCell } from "./charts/interval-bar";
import { Count, type ReportProps } from "./count";
import { NotYet } from "./not-yet";
import { Breakable, Folded, NUMBERS } from "./parts";

const UNFOLDED_ROWS = 10;

const DIMENSION_NAMES: Record<Dimension, string> = {
  tool: "tool",
  kind: "kind of message",
  level: "level",
  severity: "security severity",
  cwe: "CWE",
  repository: "repository",
};

/** Short enough to head a column. */
export const VERDICT_HEADINGS: Record<Verdict, string> = {
  bug: "Bug",
  mitigated: "Mitigated",
  desirable: "Desirable",
};

export function Breakdowns({ report: { breakdowns, statuses }, slug }: ReportProps) {
  if (breakdowns.length === 0) return null;
  const hasVerdicts = statuses.crowd.count + statuses.expert.count > 0;
  return (
    <Section
      title="Where the bugs are"
      lead="The share of settled findings that are bugs, with its 95% interval. Easy findings settle first, so compare the rows, and take totals from the audit."
    >
      {!hasVerdicts && <NotYet>The shares need a settled finding.</NotYet>}
      {breakdowns.map(({ dimension, rows, moreRows }) => (
        <div key={dimension} className="mt-1">
          <h3 className="font-semibold">{`By ${DIMENSION_NAMES[dimension]}`}</h3>
          <BreakdownTable dimension={dimension} rows={rows.slice(0, UNFOLDED_ROWS)} slug={slug} />
          {rows.length > UNFOLDED_ROWS && (
            <Folded summary={countOf(rows.length - UNFOLDED_ROWS, "more row")}>
              <BreakdownTable dimension={dimension} rows={rows.slice(UNFOLDED_ROWS)} slug={slug} />
              {moreRows > 0 && (
                <p className="text-muted">{`The findings export has ${countOf(moreRows, "other")}.`}</p>
              )}
            </Folded>
          )}
        </div>
      ))}
    </Section>
  );
}

type TableProps = Pick<Breakdown, "dimension" | "rows"> & Pick<ReportProps, "slug">;

function BreakdownTable({ dimension, rows, slug }: TableProps) {
  return (
    <table className={`${NUMBERS} table-fixed`}>
      <thead>
        <tr>
          <th className="first-letter:uppercase">{DIMENSION_NAMES[dimension]}</th>
          <th className="w-18 max-sm:hidden">Findings</th>
          <th className="w-14 sm:w-16">Settled</th>
          {VERDICTS.map((verdict) => (
            <th key={verdict} className={`max-sm:hidden ${verdict === "bug" ? "w-14" : "w-18"}`}>
              {VERDICT_HEADINGS[verdict]}
            </th>
          ))}
          <th className="w-30 md:w-68">Share of bugs</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ value, findings, settled, verdicts, bugShare }) => (
          <tr key={value}>
            <th scope="row" className="wrap-anywhere">
              <Breakable text={valueText(dimension, value)} />
            </th>
            <td className="max-sm:hidden">
              <Count figure={findings} slug={slug} />
            </td>
            <td>
              <Count figure={settled} slug={slug} />
            </td>
            {VERDICTS.map((verdict) => (
              <td key={verdict} className="max-sm:hidden">
                <Count figure={verdicts[verdict]} slug={slug} />
              </td>
            ))}
            <td className="md:pl-6!">
              {bugShare ? (
                <ShareCell interval={bugShare} colour="fill-bug" />
              ) : (
                <span className="text-muted">none settled</span>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
