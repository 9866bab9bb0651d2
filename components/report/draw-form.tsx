import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { SelectField, TextField } from "@/components/ui/fields";

const USUAL_DRAW = 20;

/** `subjects` has the name of each thing that can be drawn from, by its filters. */
type Props = { slug: string; action: FormAction; subjects: Record<string, string> };

export function DrawForm({ slug, action, subjects }: Props) {
  return (
    <ActionForm action={action} submit="Draw more" hidden={{ project: slug }} isInline>
      <div className="max-w-full sm:max-w-md">
        <SelectField label="Draw from" name="subject" options={subjects} />
      </div>
      <div className="w-24">
        <TextField label="How many" name="size" type="number" required min={1} defaultValue={USUAL_DRAW} />
      </div>
    </ActionForm>
  );
}
