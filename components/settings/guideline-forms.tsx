import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { TextArea } from "@/components/ui/fields";
import { Section } from "@/components/ui/page";
import type { ProjectGuidelines } from "@/lib/projects/change-question";

type Props = { guidelines: ProjectGuidelines; save: FormAction };

export function GuidelineForms({ guidelines: { slug: project, markdown, version, rules }, save }: Props) {
  return (
    <>
      <Section title="For every finding">
        <ActionForm action={save} hidden={{ project, version }} submit="Save" onlyEdited>
          <TextArea label="The project's guidelines" name="markdown" rows={8} defaultValue={markdown} />
        </ActionForm>
      </Section>
      {rules.length > 0 && (
        <Section title="For one rule" lead="A rule's guidelines come before the project's.">
          <div className="divide-y border-t">
            {rules.map(({ tool, kind, title, markdown, version }) => (
              <details key={`${tool} ${kind}`} className="py-2">
                <summary className="wrap-anywhere">
                  {`${tool} ${kind} `}
                  <span className="text-muted">{title}</span>{" "}
                  {markdown && <Badge tone="accent">Has guidelines</Badge>}
                </summary>
                <div className="mt-2">
                  <ActionForm
                    action={save}
                    hidden={{ project, tool, kind, version }}
                    submit="Save"
                    onlyEdited
                  >
                    <TextArea
                      label={`Guidelines for ${kind}`}
                      name="markdown"
                      rows={6}
                      defaultValue={markdown}
                    />
                  </ActionForm>
                </div>
              </details>
            ))}
          </div>
        </Section>
      )}
    </>
  );
}
