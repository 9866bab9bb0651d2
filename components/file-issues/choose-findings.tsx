import { Inbox } from "lucide-react";
import { EmptyState } from "@/components/ui/empty-state";
import { Checkbox } from "@/components/ui/fields";
import { countOf } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { formatPlace } from "@/lib/finding/place";
import type { Unfiled } from "@/lib/sync/publish/list-unfiled";

const WHY_NONE = {
  noMatch: "No finding matches",
  notReported: "These findings are no longer reported",
  allFiled: "Each of these findings that is still reported has an issue",
};

export function ChooseFindings({ unfiled: { items, total, whyNone } }: { unfiled: Unfiled }) {
  if (whyNone) return <EmptyState icon={Inbox} title={WHY_NONE[whyNone]} />;
  const more =
    total > items.length
      ? ` These are the first ${items.length}, and the findings page's filters narrow them.`
      : "";
  return (
    <Section
      title="Choose findings"
      lead={`${countOf(total, "finding has", "findings have")} no issue.${more}`}
    >
      <form className="flex flex-col items-start gap-1 wrap-anywhere">
        {items.map(({ id, message, alsoAt, ...place }) => (
          <Checkbox
            key={id}
            name="ids"
            value={id}
            label={`${formatPlace(place)} ${message ?? ""}${alsoAt ? ` Also at ${alsoAt}` : ""}`}
          />
        ))}
        <button type="submit" className="button button-primary mt-2">
          Preview the issues
        </button>
      </form>
    </Section>
  );
}
