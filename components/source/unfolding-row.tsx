import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

type Props = { summary: ReactNode; isOpenAtFirst?: boolean; children: ReactNode };

/** A line of a list that opens in place. What it holds is not fetched until then. */
export function UnfoldingRow({ summary, isOpenAtFirst = false, children }: Props) {
  const [isOpen, setIsOpen] = useState(isOpenAtFirst);
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <li className="border-b">
      <button
        type="button"
        aria-expanded={isOpen}
        className="flex min-h-7 w-full items-start gap-1.5 px-2 py-1 text-left text-xs/5 -outline-offset-2 hover:bg-sunken"
        onClick={() => setIsOpen(!isOpen)}
      >
        <Chevron size={14} className="mt-0.75 shrink-0 text-muted" />
        {summary}
      </button>
      {isOpen && children}
    </li>
  );
}
