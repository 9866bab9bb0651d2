import { ActionForm } from "@/components/ui/action-form";
import { Checkbox, TextField } from "@/components/ui/fields";
import { countOf } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import type { Props } from "./project-forms";

export function SourceSharingSection({ settings: { slug, isPublic, sharesAllSource }, action }: Props) {
  const lead = !isPublic
    ? "Members can read all the stored source. If the project is made public, it shows only the files that its results name, until you confirm more here."
    : sharesAllSource
      ? "Anyone can read all the stored source."
      : "This public project shows only the files that its results name, so definitions and callers in other files do not open.";
  return (
    <Section id="source" title="Stored source" lead={lead}>
      {isPublic && (
        <ActionForm action={action} hidden={{ project: slug }} submit="Save" onlyEdited>
          <Checkbox
            name="sharesAllSource"
            label="Anyone may read all of this project's source, also that of later imports."
            defaultChecked={sharesAllSource}
          />
        </ActionForm>
      )}
    </Section>
  );
}

export function PathRulesSection({ settings: { slug, wouldLeaveScope }, action }: Props) {
  if (wouldLeaveScope === null) return null;
  return (
    <Section
      title="Test and vendored code in other languages"
      lead="This project knows only Go's paths: _test.go files and vendor folders. It can also know those of the other languages, such as tests/ and node_modules/."
    >
      <ActionForm action={action} hidden={{ project: slug }} submit="Recognize them">
        <p>
          {countOf(wouldLeaveScope, "finding")} would leave the queue, the audit and the report. No vote is
          touched, and the boxes under “Consensus and scope” bring them back.
        </p>
      </ActionForm>
    </Section>
  );
}

export function PrivateSourceSection({ settings: { slug, ownerOnly }, action }: Props) {
  if (!ownerOnly) return null;
  return (
    <Section
      title="Private source"
      lead="Everyone who can read this project can read these repositories' files, fetched with the site's token."
    >
      <ActionForm action={action} hidden={{ project: slug }} submit="Save" onlyEdited isInline>
        <TextField
          label="Private repositories"
          name="repositories"
          placeholder="OWNER/REPO, OWNER/REPO"
          defaultValue={ownerOnly.privateRepositories.join(", ")}
        />
      </ActionForm>
    </Section>
  );
}
