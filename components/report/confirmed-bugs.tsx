import { Download } from "lucide-react";
import { valueText } from "@/components/findings/facet-text";
import { countOf } from "@/components/ui/format";
import { Section } from "@/components/ui/page";
import { withQuery } from "@/components/ui/paths";
import type { PublicFigures } from "@/lib/report/compute/report";
import { Count } from "./count";
import { Breakable, Folded } from "./parts";

const UNFOLDED_ROWS = 10;

type Props = PublicFigures["confirmedBugs"] & { fixed: number; slug: string };

export function ConfirmedBugs({ rows, moreRows, fixed, slug }: Props) {
  if (rows.length === 0)
    return (
      <Section
        title="Confirmed bugs"
        lead={fixed > 0 ? "Every confirmed bug has been fixed." : "No finding has been settled as a bug."}
      />
    );
  return (
    <Section
      title="Confirmed bugs"
      lead="Each repository has a report in Markdown, ready to send to its owners."
    >
      <Repositories rows={rows.slice(0, UNFOLDED_ROWS)} slug={slug} />
      {rows.length > UNFOLDED_ROWS && (
        <Folded summary={countOf(rows.length - UNFOLDED_ROWS, "more repository", "more repositories")}>
          <Repositories rows={rows.slice(UNFOLDED_ROWS)} slug={slug} />
          {moreRows > 0 && (
            <p className="mt-2 text-muted">{`The API gives the reports of ${countOf(moreRows, "other")}.`}</p>
          )}
        </Folded>
      )}
    </Section>
  );
}

function Repositories({ rows, slug }: Pick<Props, "rows" | "slug">) {
  return (
    <ul>
      {rows.map(({ repository, bugs }) => (
        <li key={repository} className="flex items-center gap-3 border-t py-2 last:pb-0">
          <span className="min-w-0 flex-1 wrap-anywhere">
            <Breakable text={valueText("repository", repository)} />
          </span>
          <span className="whitespace-nowrap">
            <Count figure={bugs} slug={slug} noun="bug" />
          </span>
          <a
            href={withQuery(`/api/v1/projects/${slug}/report/bugs`, { repository })}
            aria-label={`Report for ${repository}`}
            className="button print:hidden"
          >
            <Download size={14} />
            Report
          </a>
        </li>
      ))}
    </ul>
  );
}
