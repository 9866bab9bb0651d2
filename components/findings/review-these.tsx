import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { signInPath, withQuery } from "@/components/ui/paths";
import type { Query } from "@/lib/fields";
import type { ProjectCard } from "@/lib/projects/list-projects";
import type { FindingsPage } from "@/lib/review/list-findings";

type Props = { project: ProjectCard; filters: Query; waiting: NonNullable<FindingsPage["waiting"]> };

/** Each link says how many findings its queue will serve, which leaves out what needs no vote of the reader's. */
export function ReviewThese({ project, filters, waiting: { inScope, outOfScope } }: Props) {
  const linkTo = (query: Query, text: string) => {
    const path = withQuery(`/p/${project.slug}/review`, query);
    return (
      <Link href={project.role ? path : signInPath(path)} className="button">
        {text}
      </Link>
    );
  };
  if (inScope + outOfScope === 0) return <span className="text-muted">None is waiting for your vote</span>;
  const wide = `${formatCount(inScope + outOfScope)}, ${inScope > 0 ? `with ${formatCount(outOfScope)}` : "all"} out of scope`;
  return (
    <>
      {inScope > 0 && linkTo(filters, `Review these: ${formatCount(inScope)} waiting`)}
      {outOfScope > 0 &&
        linkTo({ ...filters, scope: "all" }, `Review ${inScope > 0 ? "" : "these: "}${wide}`)}
    </>
  );
}
