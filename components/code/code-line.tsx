import { Diamond, Flag } from "lucide-react";
import { memo } from "react";
import type { Coverage } from "@/lib/finding/coverage";
import type { NameMark } from "@/lib/finding/listing";
import { CodePiece } from "./code-piece";
import { CoverageMark } from "./coverage-mark";
import { describeUse, mayEscape } from "./describe-use";
import { type LineMarks, splitLine } from "./segments";
import { type NumberedStep, StepNumber } from "./step-number";

type Props = LineMarks & {
  number: number;
  text: string;
  steps?: NumberedStep[];
  coverage?: Coverage;
  isFlagged: boolean;
  isCursor: boolean;
  isDecisive: boolean;
  /** It belongs to the finding, in a listing that also shows the code around it. */
  isQuoted: boolean;
  onName?: (line: number, name: NameMark) => void;
  onLine?: (line: number) => void;
};

export const CodeLine = memo(function CodeLine(props: Props) {
  const { number, text, uses = [], steps = [], coverage, isFlagged, isCursor, isDecisive, isQuoted } = props;
  const { onName, onLine } = props;
  const { indent, segments } = splitLine(text, props);
  const escapes = [...new Set(uses.filter(mayEscape).map(describeUse))];
  const gutter = "flex h-5 w-17 shrink-0 items-center justify-end gap-1 text-muted select-none compact:h-6";
  const label = (
    <>
      {isFlagged && (
        <Flag size={12} role="img" aria-label="Flagged" className="shrink-0 fill-caution text-caution" />
      )}
      {isDecisive && (
        <Diamond size={12} role="img" aria-label="Decisive" className="shrink-0 fill-accent text-accent" />
      )}
      {number}
      <CoverageMark coverage={coverage} />
    </>
  );
  return (
    <div
      data-line={number}
      aria-current={isCursor || undefined}
      className={`flex scroll-my-12 border-l-3 -outline-offset-1 outline-accent aria-[current]:outline ${isQuoted ? "border-accent/50" : "border-transparent"} ${isFlagged ? "bg-caution-soft" : ""}`}
    >
      {onLine ? (
        <button
          type="button"
          tabIndex={-1}
          title="Mark as the decisive line"
          className={`${gutter} hover:text-accent`}
          onClick={() => onLine(number)}
        >
          {label}
        </button>
      ) : (
        <span className={gutter}>{label}</span>
      )}
      <span className="max-w-1/2 shrink-0 overflow-hidden whitespace-pre">{indent}</span>
      <code className="min-w-0 flex-1 pr-2 whitespace-pre-wrap wrap-anywhere">
        {segments.map((segment, index) => (
          // By index, so that a name keeps the focus when a loop gets its indent back.
          <CodePiece key={index} segment={segment} onName={onName && ((name) => onName(number, name))} />
        ))}
        {escapes.length > 0 && (
          <span className="float-right ml-2 font-sans text-xs/5 text-accent select-none max-sm:hidden">
            {escapes.join("; ")}
          </span>
        )}
        {steps.map((step) => (
          <span
            key={step.number}
            className={`font-sans text-xs/5 select-none ${step.message ? "line-clamp-2" : "ml-1.5"}`}
          >
            <StepNumber number={step.number} />
            {step.message && ` ${step.message}`}
          </span>
        ))}
      </code>
    </div>
  );
});
