import type { ReactNode } from "react";
import { countOf } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { findingPath } from "@/components/ui/paths";
import type { WritesPreview } from "@/lib/sync/labels/switch-writes";

const describeDuration = (seconds: number): string =>
  seconds < 90 * 60
    ? countOf(Math.max(1, Math.ceil(seconds / 60)), "minute")
    : countOf(Math.ceil(seconds / 3600), "hour");

const quoted = (labels: string[]) => labels.map((label) => `“${label}”`).join(" and ");

const describeChange = ({ add, remove, state, comment }: WritesPreview["groups"][number]): string =>
  [
    add.length > 0 && `add ${quoted(add)}`,
    remove.length > 0 && `remove ${quoted(remove)}`,
    comment && "comment on the dispute",
    state,
  ]
    .filter(Boolean)
    .join(", ");

type Props = { project: string; preview: WritesPreview; children?: ReactNode };

export function LabelsPreview({ project, preview, children }: Props) {
  const { issues, closings, comments, writes, seconds, groups } = preview;
  const cost = `${countOf(writes, "write")}, with ${countOf(closings, "closing")} and ${countOf(comments, "comment")}. Within GitHub's limits, that takes about ${describeDuration(seconds)}.`;
  return (
    <Section title={`${countOf(issues, "issue")} would change`} lead={issues > 0 && cost}>
      <p>
        From then on, labels follow new votes, and each new issue gets “fresh”. Any other change waits for
        another preview.
      </p>
      {children}
      {groups.map((group) => (
        <div key={describeChange(group)} className="border-t pt-3">
          <h3 className="font-medium">{`${countOf(group.issues.length, "issue")}: ${describeChange(group)}`}</h3>
          <p className="flex flex-wrap gap-x-3 leading-6 tabular-nums">
            {group.issues.map(({ id, number }) => (
              // There can be tens of thousands, and each `Link` would be a component in the browser.
              <a key={id} href={findingPath(project, id)} className="link">{`#${number}`}</a>
            ))}
          </p>
        </div>
      ))}
    </Section>
  );
}
