import type { ReactNode } from "react";
import { countOf, formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import type { Figure } from "@/lib/report/compute/figure";
import type { Lists } from "@/lib/report/compute/lists";
import type { StoredFigures } from "@/lib/report/stored-report";

/** A published copy has no slug and no lists: the findings have moved on since, so its figures link nowhere. */
export type ReportProps = { report: StoredFigures & { lists?: Lists }; slug: string | null };

type Props = { figure: Figure | number; slug: string | null; noun?: string; children?: ReactNode };

/** A figure, as a link to the findings that it counts. A bare number has no list to link to. */
export function Count({ figure, slug, noun, children }: Props) {
  const { count, filter } = typeof figure === "number" ? { count: figure, filter: null } : figure;
  const text = children ?? (noun ? countOf(count, noun) : formatCount(count));
  if (count === 0) return <span className={noun ? undefined : "text-muted"}>{text}</span>;
  if (slug === null || filter === null) return text;
  return (
    <Link href={`/p/${slug}?${filter}`} className="link">
      {text}
    </Link>
  );
}
