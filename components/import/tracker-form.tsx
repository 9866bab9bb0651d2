import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Checkbox, TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { settings } from "@/lib/settings";

type Props = { action: FormAction; project?: { slug: string; isPublic: boolean } };

export function TrackerForm({ action, project }: Props) {
  const { token, isEnterprise } = settings().github;
  return (
    <ActionForm action={action} hidden={project && { project: project.slug }} submit="Import the tracker">
      <TextField
        label="Tracker"
        name="source"
        placeholder="OWNER/REPO, or a URL"
        hint="One issue's URL brings that issue alone, and its votes then stay here."
        required
      />
      {project?.isPublic && (
        <Checkbox name="public" label="Anyone may read its findings, even if they cannot on GitHub." />
      )}
      {!project && isEnterprise && (
        <Checkbox
          name="public"
          label="Make the project public: anyone may read its findings and their code, even without an account on this Enterprise Server."
        />
      )}
      {token === undefined && (
        <Notice kind="caution">
          GitHub answers nobody without a token. Start Vetboard with <code>GITHUB_TOKEN</code> set.
        </Notice>
      )}
    </ActionForm>
  );
}
