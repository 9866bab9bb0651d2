import { Inbox } from "lucide-react";
import { EmptyState } from "@/components/ui/empty-state";
import { Checkbox } from "@/components/ui/fields";
import { formatPlace } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import type { FindingsPage } from "@/lib/review/list-findings";

export function ChooseFindings({ items }: { items: FindingsPage["items"] }) {
  const withoutIssue = items.filter((item) => item.number === null);
  if (withoutIssue.length === 0)
    return <EmptyState icon={Inbox} title="All of these findings have an issue" />;
  return (
    <Section
      title="Choose findings"
      lead={`The first ${withoutIssue.length} that have no issue. The findings page's filters narrow them.`}
    >
      <form className="flex flex-col items-start gap-1 wrap-anywhere">
        {withoutIssue.map(({ id, path, startLine, message }) => (
          <Checkbox
            key={id}
            name="ids"
            value={id}
            label={`${formatPlace({ path, startLine })} ${message ?? ""}`}
          />
        ))}
        <button type="submit" className="button button-primary mt-2">
          Preview the issues
        </button>
      </form>
    </Section>
  );
}
