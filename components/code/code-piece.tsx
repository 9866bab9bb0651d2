import type { NameMark, TokenKind } from "@/lib/finding/listing";
import { mayEscape } from "./describe-use";
import type { Segment } from "./segments";

const COLOURS: Record<TokenKind, string> = {
  plain: "",
  keyword: "text-code-keyword",
  string: "text-code-string",
  comment: "text-muted italic",
  constant: "text-code-constant",
  function: "text-code-function",
};

const UNDERLINED =
  "underline decoration-bug decoration-wavy underline-offset-4 [text-decoration-skip-ink:none]";
const CALL = "underline decoration-strong-line decoration-dotted underline-offset-3";

type Props = { segment: Segment; onName?: (name: NameMark) => void };

/** A run of a line that looks the same throughout. */
export function CodePiece({ segment: { text, kind, use, name, isUnderlined }, onName }: Props) {
  const isCall = name?.[2] === 1;
  const look = `${COLOURS[kind]} ${isUnderlined ? UNDERLINED : isCall && onName ? CALL : ""}`.trim();
  const content = use ? (
    <mark
      title={use.note}
      className={`rounded-xs ring-1 ${mayEscape(use) ? "bg-accent-soft font-semibold text-accent ring-accent/50" : "bg-sunken text-ink ring-line"}`}
    >
      {text}
    </mark>
  ) : (
    text
  );
  if (!name || !onName)
    return look ? (
      <span className={look} data-underlined={isUnderlined || undefined}>
        {content}
      </span>
    ) : (
      content
    );
  return (
    // biome-ignore lint/a11y/useSemanticElements: a button is a block, which would not wrap or select as code does
    <span
      role="button"
      data-name
      data-underlined={isUnderlined || undefined}
      // Tab goes from call to call, and the arrows from name to name.
      tabIndex={isCall ? 0 : -1}
      className={`cursor-pointer scroll-my-12 rounded-xs hover:bg-accent-soft ${look}`}
      onClick={() => onName(name)}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        onName(name);
      }}
    >
      {content}
    </span>
  );
}
