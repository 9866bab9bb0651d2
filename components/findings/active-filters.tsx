import { X } from "lucide-react";
import { Link } from "@/components/ui/link";
import type { Query } from "@/components/ui/paths";
import { VerdictName } from "@/components/ui/wording";
import { VERDICTS } from "@/lib/finding/verdict";
import { filterTitle, valueText } from "./facet-text";

/** Each chip leads to the same page without its filter. */
export function ActiveFilters({
  filters,
  pathWithout,
}: {
  filters: Query;
  pathWithout: (name: string) => string;
}) {
  return Object.entries(filters).map(([name, value]) => (
    <Link
      key={name}
      href={pathWithout(name)}
      className="inline-flex h-6 max-w-full items-center gap-1 rounded-full bg-accent-soft px-2 text-xs font-medium text-accent"
    >
      <span className="sr-only">Remove the filter</span>
      <span className="truncate">
        {`${filterTitle(name)}: `}
        <Value name={name} value={String(value)} />
      </span>
      <X size={12} className="shrink-0" />
    </Link>
  ));
}

function Value({ name, value }: { name: string; value: string }) {
  const verdict = VERDICTS.find((known) => name === "verdict" && known === value);
  return verdict ? <VerdictName verdict={verdict} /> : valueText(name, value);
}
