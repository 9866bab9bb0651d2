import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page";
import { findingPath } from "@/components/ui/paths";
import { VerdictBadge } from "@/components/ui/verdict";
import { formatPlace } from "@/lib/finding/place";
import type { ReviewerPage } from "@/lib/report/view-reviewer";

type Own = NonNullable<ReviewerPage["own"]>;
type Difference = Own["disagreements"][number] & { wasChanged?: boolean; isByExperts?: boolean };

/** Where a reviewer's votes differ from the answer. Only they see it. */
export function OwnVotes({ slug, own: { costlyVotes, disagreements } }: { slug: string; own: Own }) {
  return (
    <>
      <Section
        title="Votes that cost points"
        lead={`${costlyVotes.length > 0 ? "Open a finding to read the others' reasons." : "None so far."} Only you see this list.`}
      >
        {costlyVotes.length > 0 && <Differences slug={slug} differences={costlyVotes} />}
      </Section>
      {disagreements.length > 0 && (
        <Section title="Where experts also disagree with you" lead="These votes cost no points.">
          <Differences slug={slug} differences={disagreements} />
        </Section>
      )}
    </>
  );
}

function Differences({ slug, differences }: { slug: string; differences: Difference[] }) {
  return (
    <ul>
      {differences.map(({ id, own, answer, wasChanged, isByExperts = true, ...place }) => (
        <li
          key={id}
          className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1 border-t py-2 last:pb-0"
        >
          <Link href={findingPath(slug, id)} className="link wrap-anywhere">
            {formatPlace(place)}
          </Link>
          <span className="text-muted">
            {wasChanged ? "You first said " : "You said "}
            <VerdictBadge verdict={own} />
            {isByExperts ? ", experts " : ", the other reviewers "}
            <VerdictBadge verdict={answer} />
          </span>
        </li>
      ))}
    </ul>
  );
}
