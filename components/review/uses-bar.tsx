import type { ReactNode } from "react";
import { usesByLine } from "@/components/code/describe-use";
import { TONES } from "@/components/ui/badge";
import type { Use } from "@/lib/finding/marks";

type Props = {
  variable: string;
  isInferred: boolean;
  uses: Use[];
  cursor: number | null;
  onLine: (line: number) => void;
  children?: ReactNode;
};

export function UsesBar({ variable, isInferred, uses, cursor, onLine, children }: Props) {
  const lines = usesByLine(uses);
  const current = lines.find(({ line }) => line === cursor);
  return (
    <div className="shrink-0 border-t text-xs flat:hidden">
      <fieldset
        className="flex max-h-16 min-w-0 items-center gap-1 overflow-auto px-3 py-1.5 whitespace-nowrap md:flex-wrap compact:py-0.5"
        aria-label={`Uses of ${variable}`}
      >
        <span className="mr-1 text-muted">
          Uses of <code className="font-semibold text-ink">{variable}</code>
          {isInferred && " (inferred)"}
        </span>
        {children}
        {lines.length === 0 && <span className="text-muted">none in this code</span>}
        {lines.map(({ line, words, notes, mayEscape }) => (
          <button
            key={line}
            type="button"
            title={notes}
            aria-current={line === cursor || undefined}
            className={`h-6 rounded-full px-2 whitespace-nowrap aria-[current]:ring-1 ${TONES[mayEscape ? "accent" : "neutral"]}`}
            onClick={() => onLine(line)}
          >
            <span className="font-semibold tabular-nums">{line}</span> {words}
          </button>
        ))}
      </fieldset>
      <output className="block truncate px-3 pb-1 empty:hidden short:compact:sr-only">
        {current && `Line ${current.line}: ${current.notes}`}
      </output>
    </div>
  );
}
