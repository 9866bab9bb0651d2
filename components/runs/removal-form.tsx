import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Checkbox } from "@/components/ui/fields";
import { countOf, formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page";
import { runsPath } from "@/components/ui/paths";
import type { RemovalPreview } from "@/lib/ingest/runs/remove-created";
import { RunCard } from "./run-card";

type Props = { slug: string; preview: RemovalPreview; action: FormAction };

export function RemovalForm({ slug, preview: { run, kept, once, repeated }, action }: Props) {
  const closed = run.counts.fixed + run.counts.dropped;
  return (
    <>
      <div className="card">
        <RunCard slug={slug} run={run} />
      </div>
      <Section title={`This run created ${countOf(kept + once + repeated, "finding")}`}>
        <ul className="list-disc pl-5 empty:hidden">
          {once > 0 && <li>{`${formatCount(once)} will be deleted, which cannot be undone.`}</li>}
          {kept > 0 && (
            <li>{`${formatCount(kept)} will stay, because of a vote, a comment, a ruling or an issue.`}</li>
          )}
          {repeated > 0 && (
            <li>{`Later runs reported ${formatCount(repeated)} again. Those stay unless you tick the box.`}</li>
          )}
        </ul>
        {closed > 0 && (
          <p className="text-muted">
            {`It also closed ${countOf(closed, "finding")}. Import the right log to reopen them, with their votes.`}
          </p>
        )}
        {once + repeated === 0 ? (
          <p>There is nothing to remove.</p>
        ) : (
          <ActionForm
            action={action}
            hidden={{ project: slug, run: run.id }}
            submit="Remove the findings"
            isPrimary
          >
            {repeated > 0 && (
              <Checkbox
                name="includesRepeated"
                required={once === 0}
                label={`Also delete the ${countOf(repeated, "finding")} that later runs reported`}
              />
            )}
          </ActionForm>
        )}
      </Section>
      <Link href={runsPath(slug)} className="link self-start">
        Back to the runs
      </Link>
    </>
  );
}
