import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { BranchBadge } from "@/components/findings/history-badges";
import { Badge } from "@/components/ui/badge";
import { countOf, formatCommit, formatCount, formatTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { findingsPath } from "@/components/ui/paths";
import type { RunChange } from "@/lib/finding/filters";
import type { RunRecord } from "@/lib/finding/run-record";

const CHANGES: { change: RunChange; name: string; colours: string }[] = [
  { change: "new", name: "new", colours: "bg-accent-soft text-accent" },
  { change: "fixed", name: "fixed", colours: "bg-good text-on-accent" },
  { change: "returned", name: "returned", colours: "bg-caution-soft text-caution" },
  { change: "dropped", name: "no longer reported", colours: "bg-sunken" },
];

type Props = { slug: string; run: RunRecord; children?: ReactNode };

/** `children` are what can be done with the run. */
export function RunCard({ slug, run, children }: Props) {
  const { id, tool, toolVersion, category, repository, branch, commit, sender, counts } = run;
  const facts = [
    `Run ${id}`,
    repository,
    category && `category ${category}`,
    commit && `at ${formatCommit(commit)}`,
    formatTime(new Date(run.createdAt)),
    sender && `by ${sender}`,
  ];
  return (
    <article aria-label={`Run ${id}`} className="flex flex-col gap-1.5 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <h2 className="font-semibold wrap-anywhere">
          {tool} <span className="font-normal text-muted">{toolVersion}</span>
        </h2>
        <BranchBadge name={branch ?? "default branch"} isDefault={run.isOnDefaultBranch} />
        {run.isPartial && <Badge title="It closed no finding">Partial</Badge>}
        {run.state === "running" && <Badge tone="accent">Still running</Badge>}
        {run.state === "cut-short" && <Badge tone="caution">Cut short</Badge>}
      </div>
      <p className="text-xs text-muted wrap-anywhere">{facts.filter(Boolean).join(" · ")}</p>
      {run.state === "cut-short" && (
        <p className="text-xs text-caution">Only some of its results were stored. Import its log again.</p>
      )}
      <div className="flex flex-wrap items-center gap-1.5 tabular-nums">
        {CHANGES.map(({ change, name, colours }) =>
          counts[change] === 0 ? (
            <span key={change} className="pr-2 text-muted not-first:sm:pl-2">{`0 ${name}`}</span>
          ) : (
            <Link
              key={change}
              href={findingsPath(slug, { run: id, change })}
              className={`inline-flex min-h-7 items-center gap-1 rounded-md px-2 font-medium hover:underline ${colours}`}
            >
              {change === "fixed" && <CircleCheck size={14} />}
              {`${formatCount(counts[change])} ${name}`}
            </Link>
          ),
        )}
        <span className="flex flex-wrap items-center gap-x-3 text-xs text-muted *:py-1 sm:ml-auto">
          {counts.reported === 0 ? (
            <span>Nothing reported</span>
          ) : (
            <Link href={findingsPath(slug, { run: id })} className="link">
              {`${countOf(counts.reported, "finding")} reported`}
            </Link>
          )}
          {children}
        </span>
      </div>
    </article>
  );
}
