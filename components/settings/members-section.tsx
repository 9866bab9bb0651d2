import Form from "next/form";
import { RevocableList } from "@/components/account/revocable-list";
import { ROLE_NAMES } from "@/components/account/role-names";
import { SecretForm } from "@/components/account/secret-form";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { Checkbox, SelectField, TextField } from "@/components/ui/fields";
import { formatCount, formatTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { ReviewerName } from "@/components/ui/reviewer-name";
import type { ProjectSettings } from "@/lib/projects/view-settings";

type Props = {
  settings: ProjectSettings;
  actions: Record<"saveMember" | "addMember" | "invite" | "revokeInvite", FormAction>;
};

export function MembersSection({
  settings: { slug: project, members, invitations, hasServerToken, ownerOnly },
  actions,
}: Props) {
  const { search, count, listed } = members;
  return (
    <Section
      title="Members"
      lead="An expert's vote settles a finding. A maintainer also manages the project. Excluding someone takes their votes out of every count, and changes nothing on GitHub."
    >
      <SecretForm
        ids={invitations.map(({ id }) => id)}
        action={actions.invite}
        hidden={{ project }}
        submit="Make an invitation link"
        isInline
      >
        <SelectField label="Invite as" name="role" options={ROLE_NAMES} />
      </SecretForm>
      <RevocableList
        label="Unused invitations"
        items={invitations}
        revoke={actions.revokeInvite}
        hidden={() => ({ project })}
      >
        {({ role, maker, expiresAt }) => (
          <>
            Unused invitation as {role}, made by <ReviewerName {...maker} />, good until{" "}
            {formatTime(expiresAt)}
          </>
        )}
      </RevocableList>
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
        {listed.map((member) => (
          <MemberRow key={member.id} project={project} member={member} save={actions.saveMember} />
        ))}
      </ul>
      {listed.some(({ account }) => account === "local") && (
        <p className="text-muted">
          A local member who is locked out needs a sign-in link, which{" "}
          {ownerOnly ? (
            <Link href="/account#sign-in-links" className="link">
              you can make on your account's page
            </Link>
          ) : (
            "only the site's owner can make"
          )}
          .
        </p>
      )}
    </Section>
  );
}

type RowProps = { project: string; member: ProjectSettings["members"]["listed"][number]; save: FormAction };

/** The role and the exclusion have a form each, so that saving one never sends the other. */
function MemberRow({ project, member, save }: RowProps) {
  const { id: reviewerId, name, account, isExcluded, isViewer } = member;
  const shownRole = member.role ?? "none";
  const roles = {
    ...(account === "model" ? { reviewer: ROLE_NAMES.reviewer } : ROLE_NAMES),
    none: "Not a member",
  };
  return (
    <li className="group grid grid-cols-[minmax(0,1fr)_auto] items-start gap-x-2 py-2">
      <ActionForm action={save} hidden={{ project, reviewerId, shownRole }} submit="Save" isInline>
        <p className="min-w-0 flex-1 py-1.5 max-sm:basis-full">
          <ReviewerName name={name} account={account} />{" "}
          {isExcluded && <Badge tone="caution">Excluded</Badge>}
        </p>
        <select
          key={shownRole}
          name="role"
          aria-label={`Role of ${name}`}
          className="field max-sm:w-32"
          defaultValue={shownRole}
        >
          {Object.entries(roles).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
        {isViewer && (
          <div className="order-last basis-full group-has-[[value=maintainer]:checked]:hidden">
            <Notice kind="caution">
              You will lose these settings and the report, and your unused invitations will end. Only another
              maintainer or the site's owner can give the role back.
              <Checkbox name="confirmsDemotion" label="I give up maintaining this project" />
            </Notice>
          </div>
        )}
      </ActionForm>
      <ActionForm
        action={save}
        hidden={{ project, reviewerId, isExcluded: String(!isExcluded) }}
        submit={<span className="min-w-14">{isExcluded ? "Include" : "Exclude"}</span>}
      />
    </li>
  );
}
