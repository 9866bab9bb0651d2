import { formatCount } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { VerdictName } from "@/components/ui/wording";
import { VERDICTS } from "@/lib/finding/verdict";
import type { ReportProps } from "./count";
import { NUMBERS } from "./parts";

export function Tags({ report: { tags = [] } }: ReportProps) {
  if (tags.length === 0) return null;
  return (
    <Section
      title="Why reviewers said so"
      lead="How many votes carry each tag, by their verdict, and on how many findings."
    >
      <table className={`${NUMBERS} table-fixed wrap-break-word [&_tr>*]:py-1.5`}>
        <thead>
          <tr>
            <th className="sm:w-2/5">Tag</th>
            {VERDICTS.map((verdict) => (
              <th key={verdict}>
                <VerdictName verdict={verdict} />
              </th>
            ))}
            <th>Findings</th>
          </tr>
        </thead>
        <tbody>
          {tags.map(({ tag, verdicts, findings }) => (
            <tr key={tag}>
              <th scope="row">{tag}</th>
              {VERDICTS.map((verdict) => (
                <td key={verdict}>{formatCount(verdicts[verdict])}</td>
              ))}
              <td>{formatCount(findings)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
