import Form from "next/form";
import { ROLE_NAMES } from "@/components/account/role-names";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Checkbox, SelectField, TextField } from "@/components/ui/fields";
import { formatCount, formatTime } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { ReviewerName } from "@/components/ui/reviewer-name";
import type { ProjectSettings } from "@/lib/projects/view-settings";

type Props = {
  settings: ProjectSettings;
  actions: Record<"saveMember" | "addMember" | "invite" | "revokeInvite", FormAction>;
};

export function MembersSection({
  settings: { slug: project, members, invitations, hasServerToken },
  actions,
}: Props) {
  const { search, count, listed } = members;
  return (
    <Section
      title="Members"
      lead="An expert's vote settles a finding. A maintainer also manages the project. Excluding someone takes their votes out of every count, and changes nothing on GitHub."
    >
      <ActionForm action={actions.invite} hidden={{ project }} submit="Make an invitation link" isInline>
        <SelectField label="Invite as" name="role" options={ROLE_NAMES} />
      </ActionForm>
      {invitations.map(({ id, role, expiresAt }) => (
        <ActionForm key={id} action={actions.revokeInvite} hidden={{ project, id }} submit="Revoke" isInline>
          <p className="self-center text-muted">{`Unused invitation as ${role}, good until ${formatTime(expiresAt)}`}</p>
        </ActionForm>
      ))}
      {hasServerToken && (
        <ActionForm action={actions.addMember} hidden={{ project }} submit="Add" isInline>
          <TextField label="GitHub login" name="login" placeholder="They need not have signed in" required />
          <SelectField label="Add as" name="role" options={ROLE_NAMES} defaultValue="expert" />
        </ActionForm>
      )}
      {(search || count > listed.length) && (
        <Form action={`/p/${project}/settings`} scroll={false} prefetch={false}>
          <TextField
            label="Find a member"
            hint={`${listed.length} of ${formatCount(count)} shown`}
            name="member"
            type="search"
            defaultValue={search}
          />
        </Form>
      )}
      {listed.length === 0 && !search && <p className="text-muted">Nobody but the site's owner yet.</p>}
      <ul className="divide-y border-t empty:hidden">
        {listed.map(({ id, name, account, role, isExcluded }) => (
          <li key={id} className="py-2">
            <ActionForm
              action={actions.saveMember}
              hidden={{ project, reviewerId: id }}
              submit="Save"
              isInline
            >
              <p className="flex-1 self-center max-sm:basis-full">
                <ReviewerName name={name} account={account} />
              </p>
              <select
                key={role}
                name="role"
                aria-label={`Role of ${name}`}
                className="field max-sm:w-32"
                defaultValue={role ?? "none"}
              >
                {Object.entries({
                  ...(account === "model" ? { reviewer: ROLE_NAMES.reviewer } : ROLE_NAMES),
                  none: "Not a member",
                }).map(([value, text]) => (
                  <option key={value} value={value}>
                    {text}
                  </option>
                ))}
              </select>
              <Checkbox name="isExcluded" label="Excluded" defaultChecked={isExcluded} />
            </ActionForm>
          </li>
        ))}
      </ul>
    </Section>
  );
}
