import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { findingPath, findingsPath, withQuery } from "@/components/ui/paths";
import { formatPlace } from "@/lib/finding/place";
import type { FindingView } from "@/lib/review/view-finding";

export function CopiesList({ view: { id, slug, role, branch, copies } }: { view: FindingView }) {
  const filters = { copiesOf: id, branch: branch ?? undefined };
  return (
    <div className="flex flex-col gap-2">
      <p>
        <strong className="font-semibold">{countOf(copies.count, "copy", "copies")}.</strong>{" "}
        <span className="text-muted">
          The code is the same, but the callees may differ, so each gets its own votes.
        </span>
      </p>
      <ul className="card divide-y">
        {copies.listed.map((copy) => (
          <li key={copy.id} className="px-3 py-1.5 wrap-anywhere">
            <Link href={findingPath(slug, copy.id, branch)} className="link">
              {formatPlace(copy)}
            </Link>
            <span className="block text-xs text-muted">
              {[copy.number && `#${copy.number}`, copy.repository].filter(Boolean).join(" · ")}
            </span>
          </li>
        ))}
      </ul>
      <div className="flex gap-2">
        <Link href={findingsPath(slug, filters)} className="button">
          List them all
        </Link>
        {role && (
          <Link href={withQuery(`/p/${slug}/review`, filters)} className="button">
            Review them
          </Link>
        )}
      </div>
    </div>
  );
}
