import type { FormAction } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/fields";
import { formatTime } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import type { OwnAccount } from "@/lib/accounts/own-account";
import { RevocableList } from "./revocable-list";
import { CI_NAME, ROLE_NAMES } from "./role-names";
import { SecretForm } from "./secret-form";
import { TokenScopeFields } from "./token-scope-fields";

type Props = { account: OwnAccount; create: FormAction; revoke: FormAction };

export function TokensSection({ account: { projects, tokens }, create, revoke }: Props) {
  return (
    <Section
      title="API tokens"
      lead="A token acts as you, and never in a greater role than you have. A maintainer's token for a CI job can only import, and read its gate's result and the code-scanning export."
    >
      {projects.length > 0 && (
        <SecretForm ids={tokens.map(({ id }) => id)} action={create} submit="Make a token" isInline>
          <TextField label="Name" name="name" placeholder="What it is for" maxLength={60} />
          <TokenScopeFields projects={projects} />
        </SecretForm>
      )}
      <RevocableList label="Your tokens" items={tokens} revoke={revoke}>
        {({ name, role, isCi, project, createdAt }) => (
          <>
            <bdi className="block font-medium text-ink">{name ?? "Unnamed"}</bdi>
            {`${isCi ? CI_NAME : ROLE_NAMES[role]} in ${project?.slug ?? "every project"}, made ${formatTime(createdAt)}`}
          </>
        )}
      </RevocableList>
    </Section>
  );
}
