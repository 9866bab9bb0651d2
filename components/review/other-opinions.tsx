// What programs say of a finding. None of it is a vote, and all of it is withheld like one.
import type { ReactNode } from "react";
import { formatConfidence } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { findingPath } from "@/components/ui/paths";
import { ReviewerName } from "@/components/ui/reviewer-name";
import { VerdictBadge } from "@/components/ui/verdict";
import type { Results } from "@/lib/review/view-finding";

type SuggestionsProps = Pick<Results, "suggestions"> & { lineLink: (line: number | null) => ReactNode };

export function Suggestions({ suggestions, lineLink }: SuggestionsProps) {
  if (suggestions.length === 0) return null;
  return (
    <div className="rounded-lg bg-page px-3 py-2">
      <ul aria-label="Suggestions" className="flex flex-col gap-2">
        {suggestions.map(({ model, verdict, confidence, reason, line }) => (
          <li key={model}>
            <p className="flex flex-wrap items-center gap-2">
              <ReviewerName name={model} account="model" />
              <VerdictBadge verdict={verdict} />
              {confidence !== null && (
                <span className="text-xs text-muted">{`${formatConfidence(confidence)} sure`}</span>
              )}
              {lineLink(line)}
            </p>
            {reason && <p className="mt-1 whitespace-pre-wrap wrap-anywhere">{reason}</p>}
          </li>
        ))}
      </ul>
      <p className="mt-1 text-xs text-muted">A model's suggestion never counts.</p>
    </div>
  );
}

export function OtherTools({ slug, otherTools }: Pick<Results, "otherTools"> & { slug: string }) {
  if (otherTools.length === 0) return null;
  return (
    <div>
      <p className="mb-1 font-medium">Other tools at this place</p>
      <ul aria-label="Other tools at this place" className="card divide-y">
        {otherTools.map(({ id, tool, kind, message, branch }) => (
          <li key={id} className="px-3 py-1.5 wrap-anywhere">
            <Link href={findingPath(slug, id, branch)} className="link">
              {[tool, kind].filter(Boolean).join(" ")}
            </Link>
            <span className="line-clamp-2 text-xs text-muted">{message}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
