import { ruleText, valueText } from "@/components/findings/facet-text";
import { countOf, formatCount } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { VerdictName } from "@/components/ui/wording";
import { VERDICTS } from "@/lib/finding/verdict";
import type { Dimension } from "@/lib/report/compute/breakdowns";
import type { StoredRow } from "@/lib/report/stored-report";
import { Count, type ReportProps } from "./count";
import { formatRange, formatShare } from "./format";
import { Breakable, Folded, NUMBERS } from "./parts";
import { PrecisionCell } from "./precision-cell";

const UNFOLDED_ROWS = 10;

const DIMENSION_NAMES: Record<Dimension, string> = {
  tool: "tool",
  kind: "rule",
  level: "level",
  severity: "security severity",
  cwe: "CWE",
  repository: "repository",
};

const LEADS = {
  estimates:
    "Precision is the share of real bugs, estimated from the audit, with its 95% interval. The settled findings are only counted: easy ones settle first, so their share says little.",
  older:
    "This copy has no estimates for its rows. Easy findings settle first, so the share of bugs among them is none.",
};

export function Breakdowns({ report: { breakdowns }, slug }: ReportProps) {
  if (breakdowns.length === 0) return null;
  const hasEstimates = breakdowns[0]?.rows[0]?.precision !== undefined;
  return (
    <Section title="Where the bugs are" lead={hasEstimates ? LEADS.estimates : LEADS.older}>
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

type TableProps = { dimension: Dimension; rows: StoredRow[] } & Pick<ReportProps, "slug">;

function BreakdownTable({ dimension, rows, slug }: TableProps) {
  return (
    <table className={`${NUMBERS} table-fixed`}>
      <thead>
        <tr>
          <th className="first-letter:uppercase">{DIMENSION_NAMES[dimension]}</th>
          <th className="w-18">Findings</th>
          {VERDICTS.map((verdict) => (
            <th key={verdict} className="w-22 wrap-break-word max-md:hidden">
              <span className="block font-normal">Settled as</span>
              <VerdictName verdict={verdict} />
            </th>
          ))}
          <th className="w-30 sm:w-60">{rows[0]?.precision ? "Precision" : "Bugs among the settled"}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ value, tool, title, findings, settled, verdicts, bugShare, precision, underRules }) => (
          <tr key={`${tool} ${value}`}>
            <th scope="row" className="wrap-anywhere">
              <Breakable text={tool ? ruleText(tool, value) : valueText(dimension, value)} />
              {title && <span className="block text-xs text-muted">{title}</span>}
              {underRules && underRules.count > 0 && (
                <span className="block text-xs text-muted">
                  {"Includes "}
                  <Count figure={underRules} slug={slug} />
                  {" under standing rules"}
                </span>
              )}
            </th>
            <td>
              <Count figure={findings} slug={slug} />
            </td>
            {VERDICTS.map((verdict) => (
              <td key={verdict} className="max-md:hidden">
                <Count figure={verdicts[verdict]} slug={slug} />
              </td>
            ))}
            <td className="sm:pl-6!">
              {precision ? (
                <PrecisionCell precision={precision} findings={findings.count} />
              ) : (
                <span className="text-muted">
                  {bugShare
                    ? `${formatShare(bugShare.estimate)} of ${formatCount(settled.count)} (${formatRange(bugShare)})`
                    : "none settled"}
                </span>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
