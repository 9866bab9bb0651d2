import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { SelectField } from "@/components/ui/fields";
import { formatTime } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import type { OwnAccount } from "@/lib/accounts/own-account";
import { ROLE_NAMES } from "./role-names";

const CI_NAME = "CI job";

type Props = { account: OwnAccount; create: FormAction; revoke: FormAction };

export function TokensSection({ account: { projects, tokens }, create, revoke }: Props) {
  return (
    <Section
      title="API tokens"
      lead="A token acts as you, and never in a greater role than you have. A maintainer's token for a CI job can only import, and read its gate's result and the code-scanning export."
    >
      {projects.length > 0 && (
        <ActionForm action={create} submit="Make a token" isInline>
          <SelectField
            label="Project"
            name="project"
            options={Object.fromEntries(projects.map((slug) => [slug, slug]))}
          />
          <SelectField label="Role" name="role" options={{ ...ROLE_NAMES, ci: CI_NAME }} />
        </ActionForm>
      )}
      {tokens.map(({ id, role, isCi, project, createdAt }) => (
        <ActionForm key={id} action={revoke} hidden={{ id }} submit="Revoke" isInline>
          <p className="self-center text-muted">{`${isCi ? CI_NAME : ROLE_NAMES[role]} in ${project?.slug ?? "every project"}, made ${formatTime(createdAt)}`}</p>
        </ActionForm>
      ))}
    </Section>
  );
}
