import { countOf, formatCount } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { ReviewerName } from "@/components/ui/reviewer-name";
import { VerdictName } from "@/components/ui/wording";
import type { Judged } from "@/lib/consensus/judges";
import type { PublicFigures } from "@/lib/report/compute/report";
import type { ReportProps } from "./count";
import { formatRange, formatShare } from "./format";
import { Folded, NUMBERS, VerdictColumns } from "./parts";

type Judge = PublicFigures["judges"][number];

const keyOf = ({ kind, name }: Judge) => `${kind} ${name}`;

function JudgeName({ judge: { kind, name } }: { judge: Judge }) {
  if (kind === "model") return <ReviewerName name={name} account="model" />;
  return <span className="font-medium">{kind === "crowd" ? "The crowd" : "Vetboard's reading"}</span>;
}

export function Judges({ report: { judges = [], counts } }: ReportProps) {
  if (judges.length === 0) return null;
  return (
    <Section
      title="Who agrees with the experts"
      lead={`Each one's verdicts against the audit's ${countOf(counts.audited, "answer")}, with 95% intervals. One that judged fewer may have had the easier ones.`}
    >
      <table className={`${NUMBERS} table-fixed`}>
        <thead>
          <tr>
            <th>Judge</th>
            <th className="w-16">Judged</th>
            <th className="w-22 sm:w-40">Accuracy</th>
            <th className="w-22 sm:w-40">Bugs missed</th>
          </tr>
        </thead>
        <tbody>
          {judges.map((judge) => (
            <tr key={keyOf(judge)}>
              <th scope="row">
                <JudgeName judge={judge} />
              </th>
              <td>{formatCount(judge.right.of)}</td>
              <Share {...judge.right} />
              <Share {...judge.bugsMissed} />
            </tr>
          ))}
        </tbody>
      </table>
      <Folded summary="Confusion matrices">
        <div className="grid gap-x-10 gap-y-4 md:grid-cols-2">
          {judges.map((judge) => (
            <Confusion key={keyOf(judge)} judge={judge} />
          ))}
        </div>
      </Folded>
    </Section>
  );
}

function Share({ count, of, share }: Judged["right"]) {
  if (!share) return <td className="text-muted">none to find</td>;
  return (
    <td>
      {formatShare(share.estimate)}{" "}
      <span className="text-xs whitespace-nowrap text-muted">{formatRange(share)}</span>
      <span className="block text-xs text-muted">{`${formatCount(count)} of ${formatCount(of)}`}</span>
    </td>
  );
}

function Confusion({ judge }: { judge: Judge }) {
  return (
    <table className={`${NUMBERS} table-fixed wrap-break-word [&_tr>*]:py-1.5`}>
      <caption className="text-left">
        <JudgeName judge={judge} /> said
      </caption>
      <VerdictColumns corner="Experts said" />
      <tbody>
        {judge.confusion.map(({ answer, cells }) => (
          <tr key={answer}>
            <th scope="row">
              <VerdictName verdict={answer} />
            </th>
            {cells.map(({ verdict, count, share }) => (
              <td key={verdict}>
                <span className={verdict === answer ? "font-semibold" : undefined}>{formatCount(count)}</span>
                {share && <span className="block text-xs text-muted">{formatRange(share)}</span>}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
