import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Badge } from "@/components/ui/badge";
import { countOf, formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { signInPath } from "@/components/ui/paths";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { ListedProject, ProjectCard } from "@/lib/projects/list-projects";

export const aboutProject = ({ description, tracker }: ProjectCard): string =>
  description ||
  `Findings of static analysis${tracker ? ` from ${tracker}` : ""}. Reviewers read each one, and vote on whether it is a real bug.`;

export function StartReviewing({ project }: { project: ProjectCard }) {
  const path = `/p/${project.slug}/review`;
  if (project.isArchived) return null;
  return (
    <Link href={project.role ? path : signInPath(path)} className="button button-primary">
      Start reviewing
    </Link>
  );
}

export function FirstSweep({ project: { firstSweep, tracker } }: { project: ProjectCard }) {
  if (!firstSweep) return null;
  const { done, total, problem } = firstSweep;
  if (problem) return <Notice kind="caution">{`The import of ${tracker} is waiting. ${problem}`}</Notice>;
  return (
    <div className="flex flex-col gap-1">
      <p className="text-muted">{`Importing ${tracker}${total > 0 ? `: ${formatCount(done)} of ${countOf(total, "issue")}` : "…"}`}</p>
      <ProgressBar label="Importing the tracker" done={done} total={total} />
      <AutoRefresh />
    </div>
  );
}

export function ProjectList({ projects }: { projects: ListedProject[] }) {
  return (
    <ul className="flex flex-col gap-3 empty:hidden">
      {projects.map((project) => (
        <ProjectSummary key={project.slug} project={project} />
      ))}
    </ul>
  );
}

function ProjectSummary({ project }: { project: ListedProject }) {
  const { slug, isSample, isPublic, findings, settled, underRules } = project;
  return (
    <li className="card flex flex-wrap items-center gap-x-6 gap-y-3 p-4">
      <div className="min-w-0 flex-1 basis-72">
        <h2 className="flex flex-wrap items-center gap-2 text-base font-semibold">
          <Link href={`/p/${slug}`} className="wrap-anywhere hover:underline">
            {slug}
          </Link>
          {isSample ? <Badge tone="caution">Sample</Badge> : <Badge>{isPublic ? "Public" : "Private"}</Badge>}
        </h2>
        <p className="mt-1 text-muted wrap-anywhere">{aboutProject(project)}</p>
      </div>
      <div className="flex w-48 flex-col gap-1">
        <p className="text-xs text-muted">{`${formatCount(settled)} of ${countOf(findings, "finding")} settled${underRules > 0 ? `, and ${formatCount(underRules)} under standing rules` : ""}`}</p>
        <ProgressBar label={`Settled in ${slug}`} done={settled + underRules} total={Math.max(1, findings)} />
      </div>
      <StartReviewing project={project} />
    </li>
  );
}
