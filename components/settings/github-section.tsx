import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { ExternalLink } from "@/components/ui/external-link";
import { Checkbox } from "@/components/ui/fields";
import { countOf, formatCount, formatTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { SyncStatus } from "@/lib/sync/sync-status";

const WRITES = {
  off: "Off",
  on: "On",
  paused: "Paused: over 50 issues would change without a new vote, so the owner must see a new preview",
};

const MOST_FAILURES_LISTED = 20;

type Props = {
  project: string;
  status: SyncStatus;
  isOwner: boolean;
  actions: Record<"syncNow" | "stopWrites" | "untie", FormAction>;
};

export function GithubSection({ project, status, isOwner, actions }: Props) {
  const { sweptAt, nextSweepAt, sweep, waiting, failed, rateLimit, writes, writing, unapproved, isHeld } =
    status;
  const facts = {
    "Last sweep": sweptAt ? formatTime(sweptAt) : "None has finished",
    "Next sweep": status.isArchived
      ? "None while it is archived"
      : sweep
        ? "Running"
        : formatTime(nextSweepAt),
    "Votes waiting to be pushed": formatCount(waiting),
    "Pushes that failed": formatCount(failed.reduce((sum, { count }) => sum + count, 0)),
    "Rate limit left": rateLimit
      ? `${countOf(rateLimit.remaining, "point")} until ${formatTime(rateLimit.resetAt)}`
      : "Not known",
    "Labels, closing and comments": isHeld ? "Held" : WRITES[writes],
  };
  return (
    <Section title="GitHub" lead={<ExternalLink href={status.url}>{status.name}</ExternalLink>}>
      {isHeld && (
        <Notice kind="caution">
          This site was restored from a backup. Nothing is written to GitHub until the owner resumes it, after
          a sweep and a preview.
        </Notice>
      )}
      {status.problem && <Notice kind="caution">{`The sweep stopped. ${status.problem}`}</Notice>}
      {writes === "on" && status.writeProblem && (
        <Notice kind="caution">{`A write failed. ${status.writeProblem}`}</Notice>
      )}
      {unapproved > 0 && (
        <Notice>
          {`${countOf(unapproved, "issue")} would change without a new vote. That waits until the owner has seen a new preview.`}
        </Notice>
      )}
      <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-1">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {sweep && <ProgressBar label="Sweep" {...sweep} />}
      {writing && (
        <div className="flex flex-col gap-1">
          <p>{`Writing labels: ${formatCount(writing.done)} of ${countOf(writing.total, "issue")} done`}</p>
          <ProgressBar label="Writing labels" {...writing} />
        </div>
      )}
      {(sweep || writing || (waiting > 0 && !isHeld && !status.isArchived)) && <AutoRefresh />}
      {failed.slice(0, MOST_FAILURES_LISTED).map(({ name, count, cause, remedy }) => (
        <Notice
          key={name + cause}
          kind="caution"
        >{`${countOf(count, "vote")} by @${name}: ${cause} ${remedy}`}</Notice>
      ))}
      <div className="flex flex-wrap items-start gap-2">
        <ActionForm action={actions.syncNow} hidden={{ project }} submit="Sync now" />
        {isOwner && !status.isArchived && (writes !== "on" || unapproved > 0) && (
          <Link href={`/p/${project}/settings/writes`} className="button">
            {isHeld ? "Preview and resume" : "Preview the labels"}
          </Link>
        )}
        {writes !== "off" && (
          <ActionForm action={actions.stopWrites} hidden={{ project }} submit="Turn writes off" />
        )}
      </div>
      {isOwner && (
        <details>
          <summary className="py-1 text-muted">Untie the tracker</summary>
          <ActionForm action={actions.untie} hidden={{ project }} submit={`Untie ${status.name}`}>
            <p>Sync stops, and nothing changes on GitHub. Importing the tracker again ties it again.</p>
            <Checkbox
              name="removesFindings"
              label="Also delete the findings that came from it, except those that were voted or ruled on here."
            />
          </ActionForm>
        </details>
      )}
    </Section>
  );
}
