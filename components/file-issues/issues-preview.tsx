import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { ExternalLink } from "@/components/ui/external-link";
import { Checkbox } from "@/components/ui/fields";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import type { IssuesPreview } from "@/lib/sync/publish/preview-issues";

export function IssuesPreviewSection({
  project,
  preview,
  action,
}: {
  project: string;
  preview: IssuesPreview;
  action: FormAction;
}) {
  const { key, ids, tracker, issues, filed, skipped } = preview;
  const title =
    issues.length > 0
      ? `${countOf(issues.length, "issue")} to file in ${tracker.name}`
      : filed.length > 0
        ? `${countOf(filed.length, "issue is", "issues are")} filed in ${tracker.name}`
        : "None of these findings can be filed";
  return (
    <Section title={title}>
      {filed.length > 0 && (
        <ul aria-label="Filed issues" className="flex flex-col gap-1 wrap-anywhere">
          {filed.map(({ id, title, number, url }) => (
            <li key={id}>
              <ExternalLink href={url}>{`Issue #${number}`}</ExternalLink> {title}
            </li>
          ))}
        </ul>
      )}
      {skipped.map(({ id, title, reason }) => (
        <Notice key={id}>{`${title}: ${reason}`}</Notice>
      ))}
      {issues.map(({ id, title, body }) => (
        <details key={id} open={issues.length === 1} className="wrap-anywhere">
          <summary className="font-medium">{title}</summary>
          <pre className="mt-1 rounded bg-page p-2 text-xs whitespace-pre-wrap">{body}</pre>
        </details>
      ))}
      {issues.length > 0 && (
        <ActionForm
          action={action}
          hidden={{ project, key, ids: ids.join(",") }}
          submit="File the issues"
          isPrimary
        >
          {tracker.isPublic && (
            <Checkbox
              name="confirmPublic"
              required
              label="The tracker is public: anyone may read this code."
            />
          )}
        </ActionForm>
      )}
      {issues.length === 0 && (
        <Link href={`/p/${project}/file-issues`} className="button self-start">
          Choose other findings
        </Link>
      )}
    </Section>
  );
}
