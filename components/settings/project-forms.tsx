import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Checkbox, SelectField, TextField } from "@/components/ui/fields";
import { Section } from "@/components/ui/page";
import type { ProjectSettings } from "@/lib/projects/view-settings";

export type Props = { settings: ProjectSettings; action: FormAction };

const VISIBILITIES = {
  private: "Private: invited members only",
  public: "Public: anyone can read, and review once signed in",
};

export function VisibilitySection({ settings: { slug, description, isPublic }, action }: Props) {
  return (
    <Section title="Description and visibility">
      <ActionForm action={action} hidden={{ project: slug }} submit="Save" onlyEdited>
        <TextField label="Description" name="description" defaultValue={description} maxLength={500} />
        <SelectField
          label="Visibility"
          name="visibility"
          options={VISIBILITIES}
          defaultValue={isPublic ? "public" : "private"}
        />
        {!isPublic && (
          <Checkbox
            name="confirmPublic"
            label="To make it public: anyone may read the findings, and the files that they name."
          />
        )}
      </ActionForm>
    </Section>
  );
}

export function RulesSection({ settings: { slug, rules, wording }, action }: Props) {
  return (
    <Section title="Consensus and scope" lead="A change derives every status again. No vote is touched.">
      <ActionForm action={action} hidden={{ project: slug }} submit="Save" onlyEdited>
        <div className="grid gap-3 sm:grid-cols-2">
          <TextField
            label="Confidence threshold"
            hint="The crowd settles a finding at this confidence, from 0.5 to 0.999."
            name="threshold"
            type="number"
            min={0.5}
            max={0.999}
            step="any"
            required
            defaultValue={rules.threshold}
          />
          <TextField
            label="Agreeing votes"
            hint="For a small team: 2 to 9 agreeing votes settle it instead. Leave it empty to use the threshold."
            name="agreeingVotes"
            type="number"
            min={2}
            max={9}
            defaultValue={rules.agreeingVotes ?? ""}
          />
        </div>
        <div>
          <Checkbox
            name="crowdSettlesDesirable"
            label={`Let the crowd settle “${wording.desirable.name}”, which otherwise needs an expert`}
            defaultChecked={rules.crowdSettlesDesirable}
          />
          <Checkbox
            name="includesTests"
            label="Review and count test code"
            defaultChecked={rules.includesTests}
          />
          <Checkbox
            name="includesVendored"
            label="Review and count vendored code"
            defaultChecked={rules.includesVendored}
          />
        </div>
      </ActionForm>
    </Section>
  );
}
