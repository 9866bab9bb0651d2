import { ActionForm } from "@/components/ui/action-form";
import { TextArea } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page";
import { TAG_KEYS } from "@/lib/finding/tags";
import type { Props } from "./project-forms";
import { WordingFields } from "./wording-fields";

export function WordingSection({ settings: { slug, wording }, action }: Props) {
  return (
    <Section
      title="Wording of the verdicts"
      lead="The first is what the report counts as a real bug, and the other two are harmless. Votes that were cast keep their places. An empty field goes back to the usual."
    >
      <ActionForm action={action} hidden={{ project: slug }} submit="Save" onlyEdited>
        <WordingFields saved={wording} />
      </ActionForm>
    </Section>
  );
}

export function TagsSection({ settings: { slug, tags }, action }: Props) {
  return (
    <Section
      title="Tags"
      lead="A reviewer can add them to a vote with one key each, to say why. The report counts them."
    >
      <ActionForm action={action} hidden={{ project: slug }} submit="Save" onlyEdited>
        <TextArea
          label="One tag on each line"
          hint={`Up to ${TAG_KEYS.length}. A vote keeps a tag that you take away.`}
          name="tags"
          rows={4}
          placeholder={"sanitized upstream\nunreachable"}
          defaultValue={tags.join("\n")}
        />
      </ActionForm>
    </Section>
  );
}

export function GuidelinesSection({ slug }: { slug: string }) {
  return (
    <Section title="Guidelines" lead="Tell reviewers how to judge a finding, in general and for each rule.">
      <Link href={`/p/${slug}/settings/guidelines`} className="button self-start">
        Write guidelines
      </Link>
    </Section>
  );
}
