import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Checkbox } from "@/components/ui/fields";
import { countOf } from "@/components/ui/format";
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
  const { key, ids, tracker, issues, skipped } = preview;
  return (
    <Section title={`${countOf(issues.length, "issue")} to file in ${tracker.name}`}>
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
    </Section>
  );
}
