import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/fields";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page";
import type { Props } from "./project-forms";

export function NameSection({ settings: { slug, formerNames }, action }: Props) {
  return (
    <Section
      title="Name"
      lead="An old name stays reserved for this project, so links, commands and CI jobs that use it go on working."
    >
      <ActionForm action={action} hidden={{ project: slug }} submit="Rename" isInline onlyEdited>
        <TextField label="The project's name" name="name" defaultValue={slug} maxLength={100} required />
      </ActionForm>
      {formerNames.length > 0 && (
        <p className="text-muted wrap-anywhere">Old names: {formerNames.join(", ")}</p>
      )}
    </Section>
  );
}

export function ArchiveSection({ slug, action }: { slug: string; action: FormAction }) {
  return (
    <Section
      title="Archive"
      lead="The project stays readable, but takes no votes, imports or other changes, and its sync with GitHub stops. Unused invitations end. A maintainer can unarchive it."
    >
      <ActionForm action={action} hidden={{ project: slug }} submit="Archive the project" />
    </Section>
  );
}

export function UnarchiveSection({ slug, action }: { slug: string; action: FormAction }) {
  return (
    <Section
      title="Unarchive"
      lead="Votes, imports, sync with GitHub and the settings below then work again."
    >
      <ActionForm action={action} hidden={{ project: slug }} submit="Unarchive the project" isPrimary />
    </Section>
  );
}

export function DeleteSection({ slug }: { slug: string }) {
  return (
    <Section title="Delete" lead="The next page says what would go, and asks for the project's name.">
      <Link href={`/p/${slug}/settings/delete`} className="button self-start text-bug">
        Delete the project…
      </Link>
    </Section>
  );
}
