"use client";

import { Ban, Check } from "lucide-react";
import { useState } from "react";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { findingsPath } from "@/components/ui/paths";
import { useWording } from "@/components/ui/wording";
import type { Query } from "@/lib/fields";
import type { Facet, FacetCounts } from "@/lib/finding/filters";
import { givenValues, oppositeOf, withoutValue, withValue } from "./change-filters";
import { filterTitle, valueText } from "./facet-text";

const SHOWN_AT_FIRST = 6;

type Place = { slug: string; query: Query };

/** A filter that would leave out nothing is not offered. */
export function FacetList({ counts, total, ...place }: Place & { counts: FacetCounts; total: number }) {
  return (
    <nav aria-label="Filters" className="flex flex-col gap-3">
      {Object.entries(counts).map(([facet, values]) => {
        const isUsed = (place.query[facet] ?? place.query[oppositeOf(facet)]) !== undefined;
        const isMoot = values.length === 1 && values[0]?.count === total && !isUsed;
        const isWithheld = facet === "status" && values.length === 0 && total > 0;
        if ((values.length === 0 && !isWithheld) || isMoot) return null;
        return (
          <div key={facet}>
            <h2 className="px-2 pb-0.5 text-xs font-semibold text-muted">{filterTitle(facet)}</h2>
            {isWithheld && (
              <p className="px-2 text-xs text-muted">Counts only findings whose results you can see.</p>
            )}
            <Values {...place} facet={facet} values={values} />
          </div>
        );
      })}
    </nav>
  );
}

function Values({ slug, query, facet, values }: Place & { facet: string; values: FacetCounts[Facet] }) {
  const [showsAll, setShowsAll] = useState(false);
  const wording = useWording();
  const isChosen = (value: string) => givenValues(query, facet).includes(value);
  const isExcluded = (value: string) => givenValues(query, oppositeOf(facet)).includes(value);
  const shown = values.filter(
    ({ value }, index) => showsAll || index < SHOWN_AT_FIRST || isChosen(value) || isExcluded(value),
  );
  const toggled = (value: string): Query =>
    isChosen(value) || isExcluded(value)
      ? withoutValue(query, isChosen(value) ? facet : oppositeOf(facet), value)
      : withValue(query, facet, value);
  return (
    <>
      {shown.map(({ value, count }) => (
        <Link
          key={value}
          href={findingsPath(slug, toggled(value))}
          aria-current={isChosen(value) || undefined}
          className="flex h-6.5 items-center gap-1.5 rounded px-2 hover:bg-sunken aria-[current]:bg-accent-soft aria-[current]:font-medium aria-[current]:text-accent"
        >
          {isChosen(value) && <Check size={13} className="shrink-0" />}
          {isExcluded(value) && <Ban size={13} role="img" aria-label="Excluded:" className="shrink-0" />}
          <span className="flex-1 truncate">{valueText(facet, value, wording)}</span>
          <span className="text-xs text-muted tabular-nums">{formatCount(count)}</span>
        </Link>
      ))}
      {(showsAll || shown.length < values.length) && (
        <button
          type="button"
          aria-expanded={showsAll}
          className="px-2 py-1 text-xs text-muted hover:text-ink"
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? "Show fewer" : `Show ${values.length - shown.length} more`}
        </button>
      )}
    </>
  );
}
