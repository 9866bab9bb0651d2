import { X } from "lucide-react";
import type { ReactNode } from "react";
import { countOf } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { VerdictName } from "@/components/ui/wording";
import { entriesOf, type Query } from "@/lib/fields";
import { VERDICTS } from "@/lib/finding/verdict";
import { givenValues, isEitherOr, oppositeOf, withoutValue, withValue } from "./change-filters";
import { filterTitle, valueText } from "./facet-text";

const CHIP =
  "inline-flex h-6 max-w-full items-center rounded-full bg-accent-soft text-xs font-medium text-accent";

/** These choose what the page is about, and cannot be turned round. */
const WITHOUT_OPPOSITE = ["branch", "scope"];

/** With `pathWith`, each chip leads to the same page without its value, or with the value excluded. */
export function ActiveFilters({
  filters,
  pathWith,
}: {
  filters: Query;
  pathWith?: (filters: Query) => string;
}) {
  const { id: _, ...others } = filters;
  const selected = givenValues(filters, "id").length;
  return (
    <>
      {selected > 0 && (
        <Chip removal={pathWith?.(others)}>{`Selected: ${countOf(selected, "finding")}`}</Chip>
      )}
      {entriesOf(others).map(([name, value]) => {
        const hasOpposite = !WITHOUT_OPPOSITE.includes(name) && !isEitherOr(name, value);
        return (
          <Chip
            key={`${name}=${value}`}
            removal={pathWith?.(withoutValue(filters, name, value))}
            opposite={hasOpposite ? pathWith?.(withValue(filters, oppositeOf(name), value)) : undefined}
            isExcluded={name.startsWith("not-")}
          >
            <FilterText name={name} value={value} />
          </Chip>
        );
      })}
    </>
  );
}

type ChipProps = { removal?: string; opposite?: string; isExcluded?: boolean; children: ReactNode };

function Chip({ removal, opposite, isExcluded, children }: ChipProps) {
  const text = <span className="truncate">{children}</span>;
  if (removal === undefined) return <span className={`${CHIP} px-2`}>{text}</span>;
  return (
    <span className={CHIP}>
      <Link href={removal} className="flex h-6 min-w-0 items-center gap-1 px-2">
        <span className="sr-only">Remove the filter</span>
        {text}
        <X size={12} className="shrink-0" />
      </Link>
      {opposite && (
        <Link
          href={opposite}
          className="flex h-6 shrink-0 items-center border-l border-surface px-2 font-normal hover:underline"
        >
          {isExcluded ? "invert" : "exclude"}
          <span className="sr-only"> {children}</span>
        </Link>
      )}
    </span>
  );
}

function FilterText({ name: given, value }: { name: string; value: string }) {
  const name = given.replace(/^not-/, "");
  const verdict = VERDICTS.find((known) => name === "verdict" && known === value);
  return (
    <>
      {`${filterTitle(name)}: ${name === given ? "" : "not "}`}
      {verdict ? <VerdictName verdict={verdict} /> : valueText(name, value)}
    </>
  );
}
