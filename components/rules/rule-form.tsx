import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextArea } from "@/components/ui/fields";
import { countOf, formatCount } from "@/components/ui/format";
import { VerdictBadge } from "@/components/ui/verdict";
import { VERDICTS } from "@/lib/finding/verdict";
import type { RulePreview } from "@/lib/projects/standing-rules/make-rule";

type Props = { slug: string; preview: RulePreview; action: FormAction };

const RADIO = "mt-0.5 size-4 shrink-0";

export function RuleForm({ slug, preview: { filter, alone, ongoing }, action }: Props) {
  const where = new URLSearchParams(filter).has("branch") ? "" : " on any branch";
  const choices = [
    alone.findings > 0 && {
      isOngoing: false,
      reach: alone,
      text: alone.findings === 1 ? "Only this finding" : `Only these ${countOf(alone.findings, "finding")}`,
    },
    ongoing && {
      isOngoing: true,
      reach: ongoing,
      text: `Whatever matches${where}, in later runs too: ${countOf(ongoing.findings, "finding")} now`,
    },
  ].flatMap((choice) => choice || []);
  if (choices.length === 0) return <p>No finding matches.</p>;
  return (
    <div className="card p-4">
      <ActionForm
        action={action}
        hidden={{ project: slug, filter, countAlone: alone.findings, countOngoing: ongoing?.findings ?? 0 }}
        submit="Make the rule"
        isPrimary
      >
        <fieldset>
          <legend className="font-medium">It covers</legend>
          {choices.map(({ isOngoing, reach, text }, index) => (
            <label key={String(isOngoing)} className="flex items-start gap-2 py-1">
              <input
                type="radio"
                name="isOngoing"
                value={String(isOngoing)}
                defaultChecked={index === 0}
                required
                className={RADIO}
              />
              <span>
                {text}
                <span className="block text-xs text-muted">{notesOn(reach, isOngoing)}</span>
              </span>
            </label>
          ))}
        </fieldset>
        <fieldset className="flex flex-wrap gap-x-5">
          <legend className="font-medium">Verdict</legend>
          {VERDICTS.map((verdict) => (
            <label key={verdict} className="flex items-start gap-2 py-1">
              <input type="radio" name="verdict" value={verdict} required className={RADIO} />
              <VerdictBadge verdict={verdict} />
            </label>
          ))}
        </fieldset>
        <TextArea
          label="Reason"
          name="reason"
          required
          maxLength={2000}
          rows={3}
          hint="Everyone who can read the project sees it on each finding."
        />
      </ActionForm>
    </div>
  );
}

const notesOn = ({ outranked, underOlderRules, drawn }: RulePreview["alone"], isOngoing: boolean): string =>
  [
    !isOngoing && "A finding leaves the rule if its code changes.",
    outranked > 0 && `Experts have answered ${formatCount(outranked)}, and their answers stand.`,
    underOlderRules > 0 && `It takes ${formatCount(underOlderRules)} over from older rules.`,
    drawn > 0 && `The audit has drawn ${formatCount(drawn)}, about which experts will still be asked.`,
  ]
    .filter(Boolean)
    .join(" ");
