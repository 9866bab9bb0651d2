import Form from "next/form";
import type { FormAction } from "@/components/ui/action-form";
import { SelectField } from "@/components/ui/fields";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { auditPath } from "@/components/ui/paths";
import type { Comparison, Reporters } from "@/lib/report/compare-reporters";
import { Count } from "./count";
import { DrawForm } from "./draw-form";
import { NUMBERS } from "./parts";
import { PrecisionCell } from "./precision-cell";

type FormProps = { slug: string; reporters: Reporters; comparison: Comparison | null };

export function ComparisonForm({ slug, reporters: { tools, runs }, comparison }: FormProps) {
  // An older run can be chosen by its address.
  const offered = [...tools, ...runs, ...(comparison ? [comparison.a, comparison.b] : [])];
  const options = Object.fromEntries(offered.map(({ reporter, name }) => [reporter, name]));
  return (
    <Form
      action={`/p/${slug}/report/compare`}
      prefetch={false}
      className="flex flex-wrap items-end gap-2 *:max-w-full"
    >
      <SelectField label="One" name="a" options={options} defaultValue={comparison?.a.reporter} />
      <SelectField label="The other" name="b" options={options} defaultValue={comparison?.b.reporter} />
      <button type="submit" className="button button-primary">
        Compare
      </button>
    </Form>
  );
}

type PartsProps = { slug: string; comparison: Comparison; drawMore: FormAction };

export function ComparisonParts({ slug, comparison: { a, b, mayHaveMoved }, drawMore }: PartsProps) {
  // Runs of one tool share the very same findings.
  const shared =
    a.tool.toLowerCase() === b.tool.toLowerCase()
      ? [{ name: "Both", ...a.shared }]
      : [a, b].map((side) => ({ name: `Both, as ${side.name} has it`, ...side.shared }));
  const parts = [
    { name: `Only ${a.name}`, ...a.alone },
    ...shared,
    { name: `Only ${b.name}`, ...b.alone },
    ...[a, b].map((side) => ({ name: `All of ${side.name}`, ...side.all })),
  ];
  const unsure = parts.filter(
    ({ findings, precision }) => findings.count > 0 && !(precision.available && precision.isExact),
  );
  return (
    <Section
      title="The parts"
      lead="Two tools' findings are at the same place when their flagged lines meet. Precision is the share of real bugs, estimated from the audit, with its 95% interval."
    >
      {mayHaveMoved && (
        <Notice kind="caution">
          They analyzed different commits, so lines may have moved and some pairs may be missed.
        </Notice>
      )}
      <table className={`${NUMBERS} table-fixed`}>
        <thead>
          <tr>
            <th>Reported by</th>
            <th className="w-18">Findings</th>
            <th className="w-30 md:w-68">Precision</th>
          </tr>
        </thead>
        <tbody>
          {parts.map(({ name, findings, precision, subject, waiting, underRules }) => (
            <tr key={name}>
              <th scope="row" className="wrap-anywhere">
                {`${name} `}
                {waiting > 0 && (
                  <Link
                    href={auditPath(slug, Object.fromEntries(new URLSearchParams(subject)))}
                    className="link text-xs"
                  >
                    {`Answer the ${formatCount(waiting)} drawn`}
                  </Link>
                )}
                {underRules > 0 && (
                  <span className="block text-xs text-muted">{`Includes ${formatCount(underRules)} under standing rules`}</span>
                )}
              </th>
              <td>
                <Count figure={findings} slug={slug} />
              </td>
              <td className="md:pl-6!">
                {findings.count > 0 && <PrecisionCell precision={precision} findings={findings.count} />}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {unsure.length > 0 && (
        <DrawForm
          slug={slug}
          action={drawMore}
          subjects={Object.fromEntries(unsure.map(({ subject, name }) => [subject, name]))}
        />
      )}
    </Section>
  );
}
