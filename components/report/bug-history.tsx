import { formatCount } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { TimeChart } from "./charts/time-chart";
import { Count, type ReportProps } from "./count";
import { BigNumber, Folded, NUMBERS } from "./parts";

export function BugHistory({ report: { bugHistory }, slug }: ReportProps) {
  if (!bugHistory || bugHistory.points.length === 0) return null;
  const { points, open, fixed } = bugHistory;
  return (
    <Section
      title="Open and fixed bugs"
      lead="Each confirmed bug is open from the day it was first seen, until a run finds its code changed or gone."
    >
      <div className="flex flex-wrap gap-x-8">
        <BigNumber value={<Count figure={open} slug={slug} />}>open</BigNumber>
        <BigNumber value={<Count figure={fixed} slug={slug} />}>fixed</BigNumber>
      </div>
      <TimeChart
        label={`Bugs over time. By ${points.at(-1)?.date}, ${open.count} are open and ${fixed.count} are fixed.`}
        points={points}
        dashed={{ of: "open", name: "Open", colour: "bug" }}
        filled={{ of: "fixed", name: "Fixed", colour: "good" }}
      />
      <div className="print:hidden">
        <Folded summary="Bugs over time, as a table">
          <table className={`${NUMBERS} [&_tr>*]:py-1`}>
            <thead>
              <tr>
                <th>By the end of</th>
                <th>Open</th>
                <th>Fixed</th>
              </tr>
            </thead>
            <tbody>
              {points.toReversed().map((point) => (
                <tr key={point.date}>
                  <th scope="row">{point.date}</th>
                  <td>{formatCount(point.open)}</td>
                  <td>{formatCount(point.fixed)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Folded>
      </div>
    </Section>
  );
}
