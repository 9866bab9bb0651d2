import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { ExternalLink } from "@/components/ui/external-link";
import { countOf } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import type { WaitingFindings } from "@/lib/ingest/issues/waiting-findings";

type Props = { project: string; waiting: WaitingFindings; accept: FormAction };

export function WaitingSections({ project, waiting: { trustedAuthors, held, unrecognized }, accept }: Props) {
  return (
    <>
      {held.count > 0 && (
        <Section
          title="Held findings"
          lead={`${countOf(held.count, "finding")} that ${trustedAuthors.join(" or ") || "a trusted author"} did not file. Reviewers see one once you accept it.`}
        >
          <ul className="divide-y">
            {held.listed.map((issue) => (
              <WaitingIssue key={issue.id} issue={issue}>
                <div className="flex flex-wrap gap-2">
                  <ActionForm action={accept} hidden={{ project, id: issue.id }} submit="Accept" />
                  {issue.author && (
                    <ActionForm
                      action={accept}
                      hidden={{ project, author: issue.author }}
                      submit={`Trust ${issue.author}`}
                    />
                  )}
                </div>
              </WaitingIssue>
            ))}
          </ul>
        </Section>
      )}
      {unrecognized.count > 0 && (
        <Section
          title="Unknown templates"
          lead={`${countOf(unrecognized.count, "issue")} that could not be read. Their text is kept, and is parsed again after an upgrade.`}
        >
          <ul className="divide-y">
            {unrecognized.listed.map((issue) => (
              <WaitingIssue key={issue.id} issue={issue}>
                <p className="text-muted">{issue.problem}</p>
              </WaitingIssue>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

function WaitingIssue({
  issue,
  children,
}: {
  issue: WaitingFindings["held"]["listed"][number];
  children: ReactNode;
}) {
  return (
    <li className="flex flex-col gap-1 py-2 wrap-anywhere">
      <p>
        <ExternalLink href={issue.url}>{`#${issue.number}`}</ExternalLink> {issue.title}
      </p>
      <details>
        <summary className="text-xs text-muted">Its text</summary>
        <pre className="mt-1 rounded bg-page p-2 text-xs whitespace-pre-wrap">{issue.excerpt}</pre>
      </details>
      {children}
    </li>
  );
}
