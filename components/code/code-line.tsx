import { Diamond, Flag } from "lucide-react";
import { memo } from "react";
import type { Coverage } from "@/lib/finding/coverage";
import type { Token, TokenKind } from "@/lib/finding/listing";
import type { Call, Use } from "@/lib/finding/marks";
import { CoverageMark } from "./coverage-mark";
import { describeUse, mayEscape } from "./describe-use";
import { type Segment, splitLine } from "./segments";

const COLOURS: Record<TokenKind, string | undefined> = {
  plain: undefined,
  keyword: "text-code-keyword",
  string: "text-code-string",
  comment: "text-muted italic",
  constant: "text-code-constant",
  function: "text-code-function",
};

type Props = {
  number: number;
  text: string;
  tokens?: Token[];
  uses?: Use[];
  calls?: Call[];
  coverage?: Coverage;
  isFlagged: boolean;
  isCursor: boolean;
  isDecisive: boolean;
  /** It belongs to the finding, in a listing that also shows the code around it. */
  isQuoted: boolean;
  onCall?: (call: Call) => void;
  onLine?: (line: number) => void;
};

export const CodeLine = memo(function CodeLine(props: Props) {
  const {
    number,
    text,
    tokens = [],
    uses = [],
    calls = [],
    coverage,
    isFlagged,
    isCursor,
    isDecisive,
    isQuoted,
    onCall,
    onLine,
  } = props;
  const { indent, segments } = splitLine(text, tokens, uses, calls);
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
        {segments.map((segment) => (
          <Piece key={segment.start} segment={segment} onCall={onCall} />
        ))}
        {escapes.length > 0 && (
          <span className="float-right ml-2 font-sans text-xs/5 text-accent select-none max-sm:hidden">
            {escapes.join("; ")}
          </span>
        )}
      </code>
    </div>
  );
});

function Piece({ segment: { text, kind, use, call }, onCall }: { segment: Segment } & Pick<Props, "onCall">) {
  if (use) {
    const look = mayEscape(use)
      ? "bg-accent-soft font-semibold text-accent ring-accent/50"
      : "bg-sunken text-ink ring-line";
    return (
      <mark title={use.note} className={`rounded-xs ring-1 ${look}`}>
        {text}
      </mark>
    );
  }
  if (call && onCall) {
    return (
      <button
        type="button"
        title="Read its body"
        className="text-left text-code-function underline decoration-strong-line decoration-dotted underline-offset-3 select-text hover:decoration-accent hover:decoration-solid compact:min-w-6 compact:text-center"
        onClick={() => onCall(call)}
      >
        {text}
      </button>
    );
  }
  return kind === "plain" ? text : <span className={COLOURS[kind]}>{text}</span>;
}
