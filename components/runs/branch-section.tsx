import { BranchBadge } from "@/components/findings/history-badges";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { SelectField } from "@/components/ui/fields";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { runsPath } from "@/components/ui/paths";
import type { RepositoryBranches } from "@/lib/ingest/runs/list-runs";

/** `action` changes a default branch. It is null for someone who may not. */
type Props = { slug: string; action: FormAction | null };

export function BranchSection({ repositories, ...props }: Props & { repositories: RepositoryBranches[] }) {
  const [only] = repositories;
  if (!only) return null;
  const count = repositories.reduce((sum, { names }) => sum + names.length, 0);
  return (
    <details className="card">
      <summary className="px-4 py-2 wrap-anywhere">
        <span className="font-semibold">{countOf(count, "branch", "branches")}</span>
        <span className="text-muted">
          {repositories.length > 1
            ? ` in ${repositories.length} repositories`
            : only.defaultName && `. The default is ${only.defaultName}.`}
        </span>
      </summary>
      <p className="border-t px-4 pt-3 text-muted">
        The list, the queue and the report are about the default branch. Changing it loses no vote.
      </p>
      <div className="divide-y">
        {repositories.map((branches) => (
          <Repository key={branches.repository} {...branches} {...props} />
        ))}
      </div>
    </details>
  );
}

function Repository({ slug, action, repository, defaultName, names }: Props & RepositoryBranches) {
  return (
    <div className="flex flex-col gap-2 px-4 py-3">
      <h2 className="font-semibold wrap-anywhere">{repository || "Runs that name no repository"}</h2>
      <p className="flex flex-wrap gap-1.5">
        {names.map((name) => (
          <Link
            key={name}
            href={runsPath(slug, { branch: name })}
            className="flex min-h-6 max-w-full items-center hover:underline"
          >
            <BranchBadge name={name} isDefault={name === defaultName} />
          </Link>
        ))}
      </p>
      {action && (names.length > 1 || defaultName === null) && (
        <ActionForm action={action} hidden={{ project: slug, repository }} submit="Change" isInline>
          <SelectField
            key={defaultName}
            label="Default branch"
            name="name"
            defaultValue={defaultName ?? undefined}
            options={Object.fromEntries(names.map((name) => [name, name]))}
          />
        </ActionForm>
      )}
    </div>
  );
}
